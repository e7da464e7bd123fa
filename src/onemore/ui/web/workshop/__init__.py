"""The pages for between the rolls: Odds, Forecast, Tables, Prep, Homebrew and Paper."""

from fastapi import APIRouter

from onemore.ui.web.workshop import characters, forecast, maps, odds, paper, tables
from onemore.ui.web.workshop.homebrew import packs
from onemore.ui.web.workshop.homebrew import routes as homebrew
from onemore.ui.web.workshop.prep import routes as prep

router = APIRouter()
for _page in (odds, forecast, tables, prep, maps, homebrew, packs, paper, characters):
    router.include_router(_page.router)
