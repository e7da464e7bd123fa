"""What a seat may see. `View` makes its world, story and questions, and whatever draws for a seat
is given only those."""

from onemore.app.views.questions import QuestionView, prompt_runs
from onemore.app.views.story import EntryView, Json, Run, Step, ToldEntry, ToldLine
from onemore.app.views.view import TableView, View

__all__ = [
    "EntryView",
    "Json",
    "QuestionView",
    "Run",
    "Step",
    "TableView",
    "ToldEntry",
    "ToldLine",
    "View",
    "prompt_runs",
]
