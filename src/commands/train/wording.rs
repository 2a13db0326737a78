//! What is said about a training, in its report and while it goes on.

use crate::i18n::{Localize, Message, Noun, count, msg};
use crate::text::grouped;
use crate::training::{Culprit, Judgement, Measure, Training};

/// A score to the nearest percent, which is all that a sentence needs.
fn roughly(score: f64) -> String {
    format!("{:.0}%", score * 100.0)
}

/// Such as `menace learns against random`.
pub(super) fn title(job: &Training) -> Message {
    let (name, course) = (job.pupil().name(), job.course());
    match course.has_teacher.then(|| course.opponents[0].name()) {
        Some(teacher) => {
            msg!("{name} learns against {teacher}", "{name} が {teacher} を相手に学習")
        }
        None => msg!("{name} learns against itself", "{name} が自分を相手に学習"),
    }
}

/// Such as `menace learns against random: 200 of 5,000 games`.
pub fn progress(job: &Training) -> Message {
    msg!(
        "{title}: {done} of {all}",
        "{title}: {done} / {all}",
        title = title(job),
        done = grouped(job.games()),
        all = count(job.course().conditions.games, Noun::Game)
    )
}

/// The answer in a sentence, and then what stands behind it.
pub fn findings(job: &Training) -> Vec<Message> {
    let (name, games) = (job.pupil().name(), count(job.games(), Noun::Game));
    let [first, second] = job.course().opponents.each_ref().map(|it| it.name());
    if let Some(failed) = job.failure() {
        let culprit = match failed.culprit {
            Culprit::Opponent(index) => [first, second][index],
            Culprit::Pupil | Culprit::Learning => name,
        };
        let verdict = match job.games() {
            0 => msg!("The training could not begin.", "学習を始められませんでした。"),
            _ => msg!(
                "The training had to stop after {games}.",
                "学習は {games}で止まりました。",
                games
            ),
        };
        return vec![verdict, failed.message(culprit)];
    }
    let (Some(judgement), Some(ends)) = (job.judgement(), job.ends()) else {
        return vec![msg!(
            "{name} has learnt from {games}, but has not been measured since.",
            "{name} は {games}で学習しましたが、そのあとの強さは、まだ測っていません。",
            games
        )];
    };
    let verdict = match judgement {
        Judgement::Better => msg!("{name} has got stronger.", "{name} は強くなりました。"),
        Judgement::Worse => msg!("{name} has got weaker.", "{name} は弱くなりました。"),
        Judgement::Mixed => msg!(
            "{name} has got better against one opponent, and worse against the other.",
            "{name} は、一方の相手には強くなり、もう一方には弱くなりました。"
        ),
        Judgement::Unclear => msg!(
            "Nothing shows that {name} has got stronger: luck could explain the change.",
            "{name} が強くなったとは言えません。このくらいの変化は、まぐれでも起きます。"
        ),
        Judgement::TeacherOnly => msg!(
            "{name} has learnt its teacher, {first}, and nobody else.",
            "{name} が学んだのは、先生の {first} との戦い方だけです。"
        ),
        Judgement::MostlyTeacher => msg!(
            "{name} has learnt its teacher, {first}, far better than it has learnt the game.",
            "{name} は、ゲームそのものよりも、先生の {first} との戦い方を学んでいます。"
        ),
    };
    let [[a, b], [c, d]] = ends.map(|ends| ends.map(|it| roughly(it.results.score())));
    let change = msg!(
        "Its score went from {a} to {b} against {first}, and from {c} to {d} against {second}.",
        "得点率は、{first} に対して {a} から {b} に、{second} に対して {c} から {d} になりました。"
    );
    let is_narrow = matches!(judgement, Judgement::TeacherOnly | Judgement::MostlyTeacher);
    let reason = job.yardstick().filter(|_| is_narrow).map(|yardstick| {
        msg!(
            "{first} itself scores {own} against {second}, so a player that was really this strong would score about {promised} there, not {d}. More varied games, or another teacher, can help.",
            "{first} は {second} に対して {own} を取ります。本当にこれだけ強ければ、{second} からは {d} ではなく、{promised} くらい取れるはずです。いろいろな試合をさせたり、先生を変えたりしてみましょう。",
            own = roughly(yardstick.score()),
            promised = roughly(Judgement::promised(ends[0][1].results.score(), yardstick.score()))
        )
    });
    [verdict, change].into_iter().chain(reason).collect()
}

/// Why the latest scores may not mean what they seem to.
pub fn doubts(job: &Training) -> Vec<Message> {
    let latest = job.ends().into_iter().flatten().zip(&job.course().opponents);
    latest
        .flat_map(|([_, it], opponent)| doubts_about(job.pupil().name(), opponent.name(), it))
        .collect()
}

/// Why `measure`, which is against `opponent`, may not mean what it seems to.
fn doubts_about(pupil: &str, opponent: &str, measure: &Measure) -> Vec<Message> {
    let repeats = measure.results.repeats.map(|_| {
            msg!(
                "Against {opponent} the same few games came again and again, so that score says little. Noise or a random opening varies them.",
                "{opponent} とは同じ試合のくり返しだったので、その得点率はあてになりません。ノイズか、はじめのランダムな手を入れると、いろいろな試合になります。"
            )
        });
    let sides = [pupil, opponent].into_iter().zip(&measure.forfeits);
    let forfeits = sides.filter_map(|(name, forfeits)| {
        let (games, forfeit) = forfeits.as_ref()?;
        Some(msg!(
            "In the last measurement against {opponent}, {name} forfeited {games}: {why}",
            "{opponent} を相手に最後に測ったとき、{name} の反則負けが {games}ありました。{why}",
            games = count(*games, Noun::Game),
            why = forfeit.localize()
        ))
    });
    repeats.into_iter().chain(forfeits).collect()
}
