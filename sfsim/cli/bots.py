"""`sfsim bots` and `sfsim train`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from sfsim.cli import options
from sfsim.cli.output import print_frame, print_rows
from sfsim.storage import check_file


def bots(
    name: Annotated[
        str | None, typer.Argument(metavar="[BOT]", help="List this bot's weights instead.")
    ] = None,
    edition: options.EditionOption = "san_francisco",
    players: options.PlayersOption = None,
    form: options.FormatOption = options.Format.TABLE,
) -> None:
    """List the built-in bots, or one bot's weights."""
    from sfsim.bots.catalogue import DEFAULT_BOT, built_in_bots, load_bot, policies
    from sfsim.editions.folder import load_edition

    loaded = load_edition(edition)
    players = loaded.default_players if players is None else players
    loaded.check(players)
    if name is None:
        listed = [load_bot(bot, loaded, players) for bot in built_in_bots(loaded)]
        note = f"The default is {DEFAULT_BOT}. For a bot's weights: sfsim bots {DEFAULT_BOT}"
        rows = [(bot.name, bot.policy, bot.description) for bot in listed]
        print_rows(("bot", "policy", "description"), rows, form, notes=[note])
        return
    bot = load_bot(name, loaded, players)
    weights = policies(loaded)[bot.policy].weights if bot.weights else ()
    values = [(weight.name, bot.weights[weight.name], weight.meaning) for weight in weights]
    note = f"{bot.name} with {players} players." if weights else f"{bot.name} has no weights."
    print_rows(("weight", "value", "meaning"), values, form, notes=[note])


def train(
    out: Annotated[Path, typer.Option("--out", metavar="FILE", help="The .toml file to write.")],
    like: Annotated[
        str, typer.Option("--like", metavar="BOT", help="The bot, or bare policy, to start from.")
    ] = "expert",
    against: Annotated[
        str, typer.Option("--against", metavar="A[,B...]", help="The field; self is the trainee.")
    ] = "planner,expert,self",
    editions: Annotated[
        str, typer.Option("--edition", metavar="A[,B...]", help="Repeat one to weigh it more.")
    ] = "san_francisco",
    players: Annotated[
        str | None,
        typer.Option(
            "--players", metavar="N[,M...]", help="Each gets its own weights. Default: 4."
        ),
    ] = None,
    games: Annotated[
        str, typer.Option("--games", metavar="N", help="To train on, for each player count.")
    ] = "1M",
    test_games: Annotated[
        str, typer.Option("--test-games", metavar="N", help="To measure on, against each rival.")
    ] = "10k",
    fixed: Annotated[
        str | None, typer.Option("--fix", metavar="A[,B...]", help="Weights to leave as they are.")
    ] = None,
    tastes: Annotated[
        list[str] | None,
        typer.Option(
            "--taste",
            metavar="COLUMN=POINTS",
            help="A style: count each unit that it has over its rivals as points; repeatable.",
        ),
    ] = None,
    description: Annotated[
        str, typer.Option("--description", metavar="TEXT", help="Stored in the file.")
    ] = "A trained bot.",
    seed: options.SeedOption = None,
    variant: options.VariantOption = None,
    settings: options.SetOption = None,
    overwrite: options.OverwriteOption = False,
    threads: options.ThreadsOption = None,
    form: options.FormatOption = options.Format.TABLE,
) -> None:
    """Fit a bot's weights by CMA-ES, write them, and measure the bot on fresh deals."""
    import polars as pl

    from sfsim.bots.saving import save_bot
    from sfsim.editions.variants import parse_settings, resolve_edition
    from sfsim.lab.train import Training, fit, measure
    from sfsim.runs.compute import Compute
    from sfsim.runs.plan import choose_seed
    from sfsim.runs.progress import ProgressBar

    out = out.expanduser()
    check_file(out, ".toml", overwrite=overwrite)
    rules, compute = parse_settings(settings), Compute(threads, progress=ProgressBar())
    training = Training(
        [resolve_edition(e, variant, rules) for e in options.split_list(editions, "--edition")],
        like,
        options.split_list(against, "--against"),
        options.parse_count(games),
        choose_seed(seed),
        options.split_list(fixed, "--fix") if fixed else (),
        parse_settings(tastes),
    )
    tests = options.parse_count(test_games, "--test-games")
    counts = options.parse_numbers(
        players or str(training.editions[0].default_players), "--players"
    )
    for count in counts:
        training.check(count)
    given: list[tuple[str, str | None]] = [
        ("like", like),
        ("against", against),
        ("edition", editions),
    ]
    given += [("variant", name) for name in variant or ()]
    given += [("players", players), ("games", games), ("fix", fixed), ("seed", str(training.seed))]
    given += [("taste", t) for t in tastes or ()] + [("set", s) for s in settings or ()]
    command = " ".join(f"--{key} {shlex.quote(value)}" for key, value in given if value)
    trained = {count: fit(training, count, compute) for count in counts}
    save_bot(out, trained, description, f"sfsim train {command}")
    compute.progress.notice(f"Saved in {out}. Measuring it on fresh deals.")
    frame = pl.concat(measure(training, bot, n, tests, compute) for n, bot in trained.items())
    note = "Win shares with 95% intervals, one seat against a table of each rival, seats rotated."
    print_frame(frame, form, percent=("win_share", "low", "high"), notes=[note])
