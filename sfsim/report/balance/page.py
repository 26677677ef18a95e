"""The balance report as a whole."""

from sfsim.bots.fitted import expert_caution
from sfsim.editions.folder import built_in_editions, load_edition
from sfsim.editions.model import Edition
from sfsim.editions.toml_files import toml_line
from sfsim.lab.balance.study import Study, has_enough_games
from sfsim.report.balance.cards import cities, robbery
from sfsim.report.balance.chapter import bots_of
from sfsim.report.balance.europe import stations, tunnels
from sfsim.report.balance.health import health
from sfsim.report.balance.needs import needs
from sfsim.report.balance.routes import routes
from sfsim.report.balance.seats import seats
from sfsim.report.balance.souvenirs import souvenirs
from sfsim.report.balance.strategies import strategies
from sfsim.report.balance.tickets import tickets
from sfsim.report.balance.trust import trust
from sfsim.report.page import Page
from sfsim.runs.compute import Compute
from sfsim.stats.estimates import FEWEST_UNITS
from sfsim.stats.findings import run_caution
from sfsim.text.wording import counted, listed

_SECTIONS = (
    seats,
    souvenirs,
    tickets,
    routes,
    tunnels,
    stations,
    cities,
    robbery,
    strategies,
    health,
)
_MOST_HEADLINES = 6


def balance_page(study: Study, command: str, compute: Compute | None = None) -> Page:
    """`command` is shown as the one that makes the page again."""
    study.results.gather(needs(study), compute)
    chapters = [chapter for write in _SECTIONS if (chapter := write(study))]
    ranked = sorted((h for chapter in chapters for h in chapter.headlines), key=lambda h: h.rank)
    headlines = ranked[:_MOST_HEADLINES] if has_enough_games(study.lead) else []
    too_few = (
        f"There are too few games to say anything: {study.lead.games:,}, where a finding needs "
        f"{FEWEST_UNITS} deals and most need thousands. The figures only show what happened."
    )
    return Page(
        f"How balanced is {study.edition.name}?",
        " ".join([_subtitle(study), *_caution(study, command)]),
        [headline.sentence for headline in headlines] or [too_few],
        [*(chapter.section for chapter in chapters), trust(study, headlines, command)],
    )


def _subtitle(study: Study) -> str:
    lead, games = study.lead, sum(run.games for run in study.runs if run not in study.unused)
    sentences = [f"From {counted(games, 'simulated game')}."]
    if changes := _house_rules(lead.given_edition):
        sentences.append(f"House rules: {listed(changes)}.")
    if any(run.is_partial for run in study.runs):
        sentences.append("Not all games are finished: a run is partial.")
    sentences.append(
        f"Unless it says otherwise, a finding is of {lead.players} players, played by "
        f"{bots_of(lead)}. Brackets hold 95% intervals."
    )
    return " ".join(sentences)


def _caution(study: Study, command: str) -> list[str]:
    if command.startswith("sfsim balance"):
        return expert_caution([study.lead.given_edition], study.lead.lineup.bots, command)
    return run_caution(study.lead)


def _house_rules(played: Edition) -> list[str]:
    """How the edition differs from the built-in one of its name, if there is one."""
    for printed in map(load_edition, built_in_editions()):
        if printed.name == played.name and printed.family is played.family:
            rules = [toml_line(k, v) for k, v in played.rules.items() if printed.rules.get(k) != v]
            parts = ("lanes", "tickets", "locations")
            return rules + [
                f"other {p}" for p in parts if getattr(printed, p) != getattr(played, p)
            ]
    return []
