//! `sanmoku train`.

mod destination;
mod live;

use std::io::Write;
use std::path::PathBuf;

use crate::cli::contests::options::{ColorsOption, ContestOptions};
use crate::cli::display::DisplayOptions;
use crate::cli::execute::with_notes;
use crate::cli::help::examples_and_players;
use crate::cli::options::{PlayerOptions, any_text, number};
use crate::cli::outputs::{Destinations, TableOptions};
use crate::cli::{Result, Status, language, note, tr};
use crate::commands::Command;
use crate::commands::train::{GAMES, LookRequest, Request, TEST_GAMES, Teacher};
use crate::i18n::msg;
use crate::jobs::{Context, Running};
use crate::native::output;
use crate::players::PlayerName;
use destination::Destination;

#[derive(clap::Args)]
#[command(
    about = tr(
        "Teach a player that learns, by letting it play or by playing it yourself",
        "学習するプレイヤーに試合をさせたり、自分で相手をしたりして、教えます",
    ),
    after_help = examples_and_players(
        "sanmoku train menace --against random --games 5000 -o boxes.bas
         sanmoku train boxes.bas --against human -o boxes.bas
         sanmoku train boxes.bas --look B2a1
         sanmoku train td --against self --games 3000 --noise 0.1 -o td.bas --report td.html"
    ),
)]
#[command(mut_arg("csv", |it| it.requires("against")))]
pub struct Arguments {
    #[arg(help = tr(
        "A player that learns: menace, td, pairs, a listing with a line @LEARN, or one that train wrote",
        "学習するプレイヤー。menace、td、pairs、@LEARN の行があるプログラム、または train が作ったファイル",
    ))]
    player: PlayerName,

    #[arg(long, value_name = "PLAYER", required_unless_present = "look", help = tr(
        "Its teacher: a player, `self` for a copy of itself, or `human` for you",
        "先生。プレイヤーの名前か、`self` (自分自身) か、`human` (あなた)",
    ))]
    against: Option<PlayerName>,

    #[arg(long, value_name = "N", requires = "against", value_parser = number(GAMES), help = tr(
        "How many games it learns from [default: 5000]",
        "学習する試合の数 [指定しないとき: 5000]",
    ))]
    games: Option<u64>,

    #[arg(short, long, value_name = "FILE.bas", requires = "against", help = tr(
        "Write a listing with what it learnt inside, even after Ctrl-C",
        "学んだことの入ったプログラムを、このファイルに保存します。Ctrl-C で止めても保存します",
    ))]
    output: Option<PathBuf>,

    #[arg(long, value_name = "PLAYER", requires = "against", help = tr(
        "The second opponent that it is measured against [default: weighted or squares; in tic-tac-toe, random or perfect]",
        "強さを測る 2 人目の相手 [指定しないとき: weighted か squares。三目ならべでは random か perfect]",
    ))]
    second: Option<PlayerName>,

    #[arg(long, value_name = "N", requires = "against", value_parser = number(TEST_GAMES), help = tr(
        "The games behind each point of the curve [default: as many as cost a small share of the training]",
        "学習曲線の 1 つの点を測る試合の数 [指定しないとき: 学習にくらべて、少しの時間ですむ数]",
    ))]
    test_games: Option<u64>,

    #[arg(long, value_name = "RECORD", num_args = 0..=1, default_missing_value = "", value_parser = any_text(), help = tr(
        "Show its beads or scores after these moves, such as B2a1. Without --against, only look",
        "B2a1 のような手のあとの局面の、ビーズや点数を表示します。--against がなければ、見るだけです",
    ))]
    look: Option<PathBuf>,

    #[command(flatten)]
    contest: ContestOptions,

    #[command(flatten)]
    colors: ColorsOption,

    #[command(flatten)]
    reports: TableOptions,

    #[command(flatten)]
    limits: PlayerOptions,

    #[command(flatten)]
    display: DisplayOptions,
}

impl Arguments {
    pub fn run(self) -> Result<Status> {
        let Self { player, second, games, test_games, look, reports, .. } = self;
        let ((contest, context), limits) = (self.contest.split(), self.limits.limits());
        let look = look.filter(|moves| !moves.as_os_str().is_empty());
        let Some(against) = self.against.map(Teacher::from) else {
            let request = LookRequest { player, look, setup: contest.setup, limits };
            return reports.execute(request, &context);
        };
        let request = Request {
            player,
            against,
            second,
            games,
            test_games,
            look,
            contest,
            fixed_colors: self.colors.fixed_colors,
            limits,
        };
        match request.against {
            Teacher::Person => teach(request, self.output, &reports, self.display, &context),
            _ => train(request, self.output, &reports, &context),
        }
    }
}

fn train(
    request: Request,
    output: Option<PathBuf>,
    reports: &TableOptions,
    context: &Context,
) -> Result<Status> {
    let player = request.player.clone();
    let job = with_notes(|notes| request.prepare(context, notes))?;
    let destination = Destination::claim(output, &player, false)?;
    let reports = reports.claim()?;
    let running = live::watch(Running::start(job, context));
    running.with(|job| {
        // What was learnt is the first thing to be made safe.
        let saved = destination.save(job.pupil(), job.games());
        let status = reports.deliver(&Request::report(job, running.run())?);
        saved?.into_iter().for_each(note);
        status
    })
}

fn teach(
    request: Request,
    output: Option<PathBuf>,
    reports: &TableOptions,
    display: DisplayOptions,
    context: &Context,
) -> Result<Status> {
    let unwanted = [
        ("--games", request.games.is_some()),
        ("--second", request.second.is_some()),
        ("--test-games", request.test_games.is_some()),
        ("--look", request.look.is_some()),
        ("--json", reports.is_json()),
        ("--report", reports.reports.report.is_some()),
        ("--csv", reports.csv.is_some()),
    ];
    if let Some((option, _)) = unwanted.into_iter().find(|&(_, is_given)| is_given) {
        Err(msg!(
            "{option} cannot be used with --against human, where you play for as long as you like and nothing is measured",
            "--against human では {option} は使えません。好きなだけ試合ができ、強さは測りません。"
        ))?;
    }
    let player = request.player.clone();
    let mut teaching = with_notes(|notes| request.open(context, notes))?;
    let keys = display.read_keys()?;
    let mut destination = Destination::claim(output, &player, true)?;
    destination.take_keeper().into_iter().for_each(|keeper| teaching.keep_with(keeper));
    let shown = display.open_with(keys)?.show(&mut teaching);

    let saved = match (teaching.keeper(), teaching.unsaved()) {
        (Some(_), Some(why)) => Err(destination::rescue(teaching.pupil(), why.clone().into())),
        (Some(keeper), None) => Ok(destination::saved(keeper.path(), teaching.games())),
        (None, _) => destination.save(teaching.pupil(), teaching.games()),
    };
    writeln!(output::text_stream(), "\n{}", teaching.summary().get(language()))?;
    saved?.into_iter().for_each(note);
    shown.map(|()| if teaching.failure().is_some() { Status::Failure } else { Status::Success })
}
