//! `sanmoku pack --minify` on players, and what `pack -o` may replace.

mod common;

use common::Sandbox;

#[test]
fn searching_players_shrink_with_a_proof_and_play_the_same() {
    let sandbox = Sandbox::new();
    for (name, smaller) in
        [("weighted", "338 bytes, down from 712"), ("alphabeta", "724 bytes, down from 914")]
    {
        let packed =
            sandbox.run(&["pack", &format!("basic:{name}"), "--minify", "-o", "small.bas"]);
        assert!(
            packed.stderr.contains(smaller) && !packed.stderr.contains("warning"),
            "{}",
            packed.stderr
        );
        sandbox.run(&["verify", "small.bas", "--against", name, "--games", "2"]).success();
    }
}

#[test]
fn without_a_proof_the_two_versions_are_played() {
    let sandbox = Sandbox::new();
    let pack = |listing: &str, more: &[&str]| {
        sandbox.write("mine.bas", listing);
        sandbox.run(&[&["pack", "mine.bas", "--minify"], more].concat())
    };
    let harmless = "10 K = K + 1 : POKE #900 + K, N\n20 M = [64 + RND(N)]\n";
    let held_back = pack(harmless, &[]);
    assert!(held_back.stdout == harmless && held_back.stderr.contains("Add --unproved"));
    let played = pack(harmless, &["--unproved"]);
    assert!(played.stderr.contains("agreed on all"), "{}", played.stderr);
    assert_eq!(played.success(), "1 K=K+1:POKE#900+K,N:M=[64+RND(N)]\n");

    for (listing, why) in [
        ("10 '31415926\n20 M=[64+PEEK(#C04+N%8)%N]", "plays differently"),
        ("10 PRINT PEEK(#C04)", "Only a player"),
    ] {
        let refused = pack(listing, &["--unproved", "-o", "small.bas"]);
        assert!(refused.status == 1 && refused.stderr.contains(why), "{}", refused.stderr);
        assert!(!sandbox.path("small.bas").exists());
    }
    // What the host gives is not taken for zero.
    assert!(pack("10 M = [64] : ? PEEK(#BFF + N)", &[]).stderr.contains("may read its own text"));
}

#[test]
fn pack_replaces_only_what_it_wrote() {
    let sandbox = Sandbox::new();
    let pack = |listing: &str, to| {
        sandbox.write("source.txt", listing);
        sandbox.run(&["pack", "source.txt", "-o", to])
    };
    sandbox.write("mine.bas", "10 PRINT 1\n");
    assert!(pack("10 PRINT 2", "mine.bas").refusal().contains("that pack did not write"));
    assert_eq!(sandbox.read("mine.bas"), b"10 PRINT 1\n");
    pack("10 PRINT 2", "out.bas").success();
    pack("10 PRINT 3", "out.bas").success();
    assert_eq!(sandbox.read("out.bas"), b"10 PRINT 3\n");
    sandbox.write("out.bas", "10 PRINT 3\n20 PRINT 4\n");
    pack("10 PRINT 5", "out.bas").refusal();
}
