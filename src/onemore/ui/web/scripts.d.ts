// What the scripts in `static` take from the templates and the server. Only `make lint` reads this.

/** Each `data-` attribute that a script reads. Any other name is a typo. */
interface DOMStringMap extends Partial<Record<
  // The page
  | "as" | "campaign" | "path" | "theme"
  // Redrawing
  | "beckons" | "keep" | "key" | "like"
  // Buttons
  | "auto" | "body" | "brings" | "fills" | "goes" | "line" | "panel" | "post" | "rollAll" | "sheet" | "shows" | "stay"
  // Forms and their fields
  | "asks" | "cleared" | "join" | "namesFor" | "option" | "otherwise" | "prefix" | "was" | "without"
  // Questions
  | "purpose" | "roll" | "sides" | "thrown" | "up" | "who"
  // The journal
  | "dismisses" | "slip"
  // Campaigns
  | "rename" | "shelf"
  // The workshop
  | "add" | "adds" | "again" | "basis" | "cancel" | "copy" | "drawing" | "id" | "kind" | "limit"
  | "move" | "read" | "remove" | "section" | "step" | "store"
  // The Forecast
  | "by" | "knob" | "room" | "to"
  // Prep
  | "clears" | "does" | "endings" | "more" | "next" | "noted" | "of" | "opens" | "ours" | "way",
  string
>> {}

type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** The HTML of some elements, by their ids. */
type Parts = { [id: string]: string } & Partial<Record<"handouts" | "questions" | "stakes" | "turn", string>>;

/** What the socket or a poll brings. */
type News = { changed: boolean; parts: Parts };

/** The part of `QuestionView` that scripts read. */
type Question = {
  id: number;
  who: string;
  yours: boolean;
  details: { purpose?: string; sides?: number };
  so_far: (number | string)[];
};

/** What an action did, in lines. */
type Told = { log: string[] };

/** The answer to a command. `opened` has the ids of the questions that it opened. */
type Reply = Told & { pending: Question[]; opened: number[]; text?: string };

/** A file as `uploads.py` takes it, with its bytes in base64. */
type Upload = { name: string; data: string };

/** A file by its path in what was dropped. A paste has no name, and what won't open has no bytes. */
type Dropped = { name: string; blob?: Blob };

/** A change to a room or a monster, as `prep/edits.py` takes it. */
type Edit = { do: string; of?: string; fields?: Record<string, string>; changed?: string[]; rest?: string };
