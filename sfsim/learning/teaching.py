"""Finding `master` the network for some rules, and learning one if there is none."""

import re
from dataclasses import replace
from pathlib import Path

from sfsim.bots.board.network import MOST_GAMES, USUAL_BUDGET, library
from sfsim.bots.spec import Bot
from sfsim.editions.keys import check_whole
from sfsim.editions.model import Edition
from sfsim.errors import InputError
from sfsim.learning.checkpoint import from_same_start
from sfsim.learning.course import Course, playable_counts, usual_games
from sfsim.learning.syllabus import Syllabus
from sfsim.runs.compute import Compute
from sfsim.runs.plan import Plan
from sfsim.runs.progress import ProgressBar
from sfsim.storage import check_folder
from sfsim.text.wording import some


def teach(bot: Bot, edition: Edition, players: int, compute: Compute | None) -> Bot:
    entry = find_network(bot, edition, players)
    if entry is not None:
        return replace(bot, network=entry.content, learns=False)
    from sfsim.learning.exam import verdicts
    from sfsim.learning.sitting import take_course

    # Minutes of work are never done in silence.
    if compute is None or not isinstance(compute.progress, ProgressBar):
        compute = replace(compute or Compute(), progress=ProgressBar())
    start, budget = library.starting_point(edition, players), _budget(bot)
    games = usual_games(edition) if budget == USUAL_BUDGET else budget
    course = Course(Syllabus(edition, playable_counts(edition), True), games, 0, start.content)
    path, unknown = kept_path(course), start.network.coverage.differences(edition, players)
    subject = "this board" if "board" in unknown else f"these rules ({some(unknown)})"
    compute.progress.notice(
        f"{bot.name} has not learnt {subject}. It will now, starting from what it knows of "
        f"{start.network.coverage.edition}, and will remember. To play without learning, name "
        "master:learn=0."
    )
    learnt = take_course(
        from_same_start(course, path), path, compute, "Repeat the command to go on from there."
    )
    for line in verdicts(learnt.results):
        compute.progress.notice(line)
    return replace(bot, network=learnt.content, learns=False)


def _budget(bot: Bot) -> int:
    return check_whole("learn", bot.weights["learn"], USUAL_BUDGET, MOST_GAMES)


def must_learn(plan: Plan) -> bool:
    learners = (bot for bot in plan.lineup.bots if bot.learns)
    return any(find_network(bot, plan.edition, plan.players) is None for bot in learners)


def find_network(bot: Bot, edition: Edition, players: int) -> library.Entry | None:
    """One that was learnt on a small budget serves only a bot that asks for that budget."""
    budget = _budget(bot)
    if budget == 0:
        return library.nearest(edition, players)
    for entry in library.covering(edition, players):
        games = entry.network.games
        if entry.is_shipped or games == budget or games >= max(budget, usual_games(edition)):
            return entry
    return None


def kept_path(course: Course, *, from_nearest: bool = True) -> Path:
    """Where `master` will find this course's network."""
    folder = library.user_folder()
    try:
        check_folder(folder)
    except InputError:
        raise InputError(
            f"Networks are kept in {folder}, which cannot be written. Set SFSIM_DATA_DIR to a "
            "folder that can."
        ) from None
    name = re.sub(r"\W+", "_", course.syllabus.edition.name.lower(), flags=re.ASCII)[-40:]
    key = course.options_key if from_nearest else course.key
    return folder / f"{name.strip('_') or 'board'}-{key}.npz"
