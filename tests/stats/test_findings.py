"""What is flagged, and how it is labelled."""

import polars as pl

import sfsim


def test_a_seat_given_points_is_found():
    run = sfsim.simulate(1500, bots="planner", seed=1, rules={"seat_points": [0, 0, 0, 12]})
    assert run.stats("seats").filter("flagged", pl.col("effect") > 0)["seat"].to_list() == [4]
    assert run.summary().startswith("The seats are uneven: the fourth player wins ")


def test_a_ticket_made_worth_20_is_found(tmp_path):
    variant = tmp_path / "rich.toml"
    variant.write_text('[[tickets]]\nbetween = ["Crissy Field", "Pier 39"]\npoints = 20')
    run = sfsim.simulate(1500, bots="planner", seed=1, variant=variant)
    best = run.stats("tickets").row(0, named=True)
    assert (best["points"], best["flagged"]) == (20, True)


def test_worthless_stacks_show_no_effect_of_distance():
    rules = {"souvenir_placement": "random", "souvenir_points": [0] * 8}
    run = sfsim.simulate(30_000, bots="planner", players=2, seed=1, rules=rules)
    rows = run.stats("souvenirs", by="distance").filter(pl.col("placed") > 2000)
    assert len(rows) >= 3
    assert not rows["flagged"].any()


def test_real_intervals_cover_the_long_run_share():
    options = {"bots": "planner", "tables": (), "threads": 1}
    truth = sfsim.simulate(20_000, seed=0, **options).stats("seats")["win_share"]
    samples = [sfsim.simulate(150, seed=seed, **options).stats("seats") for seed in range(1, 26)]
    covered = pl.concat([(rows["low"] <= truth) & (truth <= rows["high"]) for rows in samples])
    assert covered.mean() > 0.85


def test_chosen_places_and_pinned_seats_are_descriptive(command):
    command("simulate --games 50 --bots planner,random --no-rotate --seed 1 --out run")
    for name in ("souvenirs --by choice", "seats", "bots"):
        found = command(f"stats {name} run --format json")
        assert {(row["causal"], row["flagged"]) for row in found.rows} == {(False, False)}
        assert "Descriptive only" in found.err


def test_where_a_stack_should_go_is_answered_by_experiment(tmp_path):
    """With worthless souvenirs, the placers' own tickets are all that could show through."""
    (tmp_path / "mine.toml").write_text('like = "expert"')
    rules = {"souvenir_points": [0]}
    given = {"games": 3000, "bots": tmp_path / "mine.toml", "seed": 1, "players": 2}
    run = sfsim.simulate(rules=rules, **given)
    chance = sfsim.simulate(rules=rules | {"souvenir_placement": "random"}, **given)
    for by in (None, "distance"):
        assert run.stats("souvenirs", by=by).equals(chance.stats("souvenirs", by=by))
    assert run.findings("souvenirs").summary().startswith("No place for a spare souvenir stack")
    chosen = run.stats("souvenirs", by="choice")
    assert chosen["placed"].sum() == len(run.table("placements")) and not chosen["flagged"].any()
    alone, both = sfsim.balance_report(run), sfsim.balance_report([run, chance])
    assert alone.summary() == both.summary() and "Placing souvenirs" in alone.summary()
    assert alone.table("places").equals(both.table("places"))


def test_a_python_bot_is_not_executed_for_that_experiment(tmp_path):
    bot = tmp_path / "last.py"
    bot.write_text("class B:\n def choose(self, seen, actions): return actions[-1]")
    run = sfsim.simulate(1, bots=[bot, "planner"], rules={"cars": 4}, seed=1)
    assert not run.stats("souvenirs")["causal"].any()


def test_one_game_gives_nulls_and_no_flags(command):
    summary = command("simulate --games 1 --bots planner --seed 1 --out run").out
    assert "too few games to say" in summary
    rows = command("stats tickets run --format json").rows
    undealt = [row for row in rows if row["dealt"] == 0]
    assert len(undealt) == 16
    assert {row[key] for row in undealt for key in ("win_share_dealt", "low", "keep_rate")} == {
        None
    }
    assert not any(row["flagged"] for row in rows)
    assert all(0 <= row["low"] < row["high"] <= 1 for row in rows if row["dealt"])


def test_no_finding_is_stated_as_a_bound(command):
    command("simulate --games 200 --bots planner,random --seed 1 --out run")
    assert command("stats seats run").out.startswith(
        "No seat is clearly ahead: each very likely wins "
    )
    assert "None differs from a fair share by more than" in command("stats seats run").out


def test_stalled_games_are_counted_aloud():
    run = sfsim.simulate(40, bots="random", seed=1, rules={"cars": 90})
    stalled = run.table("games").filter(end_reason="stalled").height
    assert run.summary().startswith(f"WARNING: {stalled} of 40 games stalled")
    for answer in (run.findings("seats"), run.findings("handicaps"), run.findings("souvenirs")):
        assert answer.summary().startswith("WARNING: ")
    assert sfsim.balance_report(run).summary().splitlines()[1].startswith(f"WARNING: {stalled} of")


def test_every_answer_from_stalled_games_says_so_first():
    given = {"rules": {"hand_limit": 1}, "games": 30, "seed": 1, "players": 2}
    answers = [
        sfsim.advise(seat=1, tickets=["alc-twin", "market-sunset"], bots="planner", **given),
        sfsim.sweep("cars=19,20", bots="planner", **given),
        sfsim.compare(bots="planner", **given),
        sfsim.tournament(["planner", "random"], **given),
    ]
    for answer, games in zip(answers, (90, 30, 30, 30), strict=True):
        assert answer.summary().startswith(f"WARNING: {games} of {games} games stalled")
    given |= {"games": 200, "bots": "planner", "keys": "seat_points", "within": 30}
    for goal in ("seats", "fair"):
        assert sfsim.tune(goal, **given).summary().startswith("WARNING: ")


def test_people_are_shown_the_effect_of_distance_and_not_the_confounded_share(command):
    command(
        "simulate --games 200 --bots planner --set souvenir_placement=random --out run --seed 1"
    )
    heading = command("stats souvenirs run --by distance --format markdown").out.splitlines()[0]
    assert "effect_low" in heading and "win_share" not in heading
