"""The balance report as a whole."""

from sfsim.bots.introductions import introduce
from sfsim.editions.explaining.changes import explain
from sfsim.editions.folder import built_in_editions, load_edition
from sfsim.lab.balance.study import Study, has_enough_games
from sfsim.report.balance.alarms import stall_warning
from sfsim.report.balance.cards import cities, robbery
from sfsim.report.balance.chapter import Chapter
from sfsim.report.balance.europe import stations, tunnels
from sfsim.report.balance.guide import guide
from sfsim.report.balance.health import health
from sfsim.report.balance.needs import needs
from sfsim.report.balance.remedies import Remedies
from sfsim.report.balance.routes import routes
from sfsim.report.balance.seats import seats
from sfsim.report.balance.souvenirs import souvenirs
from sfsim.report.balance.strategies import strategies
from sfsim.report.balance.tickets import tickets
from sfsim.report.balance.trust import trust
from sfsim.report.balance.words import bots_of, so_many_players
from sfsim.report.page import Bullets, Page
from sfsim.runs.compute import Compute
from sfsim.stats.estimates import FEWEST_UNITS
from sfsim.text.wording import counted

_SECTIONS = (
    *(seats, tickets, souvenirs, routes, tunnels, stations, cities, robbery),
    *(guide, health, strategies),
)
_RULES_IN_THE_SUBTITLE = 2


def balance_page(study: Study, command: str, compute: Compute | None = None) -> Page:
    """`command` is shown as the one that makes the page again."""
    study.results.gather(needs(study), compute)
    chapters = [chapter for write in _SECTIONS if (chapter := write(study))]
    house_rules, has_findings = _house_rules(study), has_enough_games(study.lead)
    title = f"How balanced is {study.edition.name}?"
    subtitle = _subtitle(study, house_rules)
    remedies = Remedies(chapters[0].headlines, chapters[1].headlines)
    pictured = ([h for h in chapter.headlines if h.picture][:1] for chapter in chapters)
    answers = [headline.finding for first in pictured for headline in first]
    if len(house_rules) > _RULES_IN_THE_SUBTITLE:
        chapters.append(Chapter("House rules", [Bullets(house_rules)]))
    headlines = [headline for chapter in chapters for headline in chapter.headlines]
    chapters.append(trust(study, headlines if has_findings else [], command))
    sections = [chapter.section(has_findings=has_findings) for chapter in chapters]
    if not has_findings:
        too_few = (
            f"There are too few games to say anything: {study.lead.games:,}, where a finding needs "
            f"{FEWEST_UNITS} deals and most need thousands. The figures only show what happened."
        )
        return Page(title, subtitle, [too_few], sections, stall_warning(study))
    findings = [*answers, remedies.finding(study, command)]
    verdict = f"{stall_warning(study)} {remedies.verdict()}".strip()
    return Page(title, subtitle, findings, sections, verdict)


def _subtitle(study: Study, house_rules: list[str]) -> str:
    lead, games = study.lead, sum(run.games for run in study.runs if run not in study.unused)
    bots = introduce(lead.lineup.bots[0]) if len(lead.lineup.bots) == 1 else bots_of(lead)
    sentences = [
        f"From {counted(games, 'simulated game')}. Unless it says otherwise, a finding is of "
        f"{so_many_players(lead.players)}, played by {bots}."
    ]
    if len(house_rules) > _RULES_IN_THE_SUBTITLE:
        sentences.append("They played by the house rules listed below.")
    elif house_rules:
        sentences += ["House rules:", *house_rules]
    if any(run.is_partial for run in study.runs):
        sentences.append("Not all games are finished: a run is partial.")
    return " ".join(sentences)


def _house_rules(study: Study) -> list[str]:
    """How the lead's table differs from the built-in edition of that name, if there is one."""
    played = study.lead.given_edition
    for printed in map(load_edition, built_in_editions()):
        if printed.name == played.name and printed.family is played.family:
            said = explain(printed, played)
            by_count = [
                f"With {so_many_players(players)}: {' '.join(own)}"
                for players, own in said.by_players.items()
                if own and any(run.players == players for run in study.by_players)
            ]
            return [*said.always, *by_count, *said.board, *(t.describe() for t in said.tickets)]
    return []
