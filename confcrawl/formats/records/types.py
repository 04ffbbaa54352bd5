"""The keys of edition and change records. The API's OpenAPI description is made from these too."""

from typing_extensions import TypedDict  # pydantic cannot read typing's own before Python 3.12


class QuotationRecord(TypedDict):
    quote: str
    page: str
    confidence: float
    """The chance that the reading is right."""
    struck: list[list[int]]
    """The start and end offsets of each struck-out part of the quote."""


class TimingRecord(TypedDict):
    time: str | None
    timezone: str | None
    instant: str | None


class RivalRecord(QuotationRecord, TimingRecord):
    """A different reading, which waits in review."""

    value: str | None


class WitnessRecord(QuotationRecord):
    system: str


class EvidenceRecord(QuotationRecord, total=False):
    """A quotation. `confirmed_by` is present for a date, and the other keys only for a stored value."""

    confirmed_by: WitnessRecord | None
    """The submission system that has the same deadline."""
    source: str
    locked: bool
    confirmed: bool
    """Whether the latest visit confirmed the value."""
    confirmed_at: str
    rival: RivalRecord | None


class DeadlineRecord(EvidenceRecord, TimingRecord):
    track: str
    round: int | None
    round_name: str | None
    step: str
    date: str
    assumed: list[str]
    time_evidence: QuotationRecord | None
    zone_evidence: QuotationRecord | None


class RoundRecord(TypedDict):
    """Each is the calendar day that the site prints, as YYYY-MM-DD."""

    abstract: str | None
    paper: str | None
    notification: str | None
    camera_ready: str | None


class EditionRecord(RoundRecord):
    """The top-level deadlines are those of the main track's next open round, or else of its last."""

    id: str
    """The edition's id, which never changes."""
    acronym: str | None
    year: int | None
    url: str
    start: str | None
    end: str | None
    timezone: str | None
    """The paper deadline's time zone, only if it is stated."""
    paper_time: str | None
    paper_instant: str | None
    place: str | None
    name: str | None
    status: str | None
    """Either cancelled or postponed."""
    submission_url: str | None
    """The edition's page in its submission system."""
    disputed: list[str]
    """The keys whose value has a rival."""
    tags: list[str]
    ranks: dict[str, str]
    """The grade in each ranking, such as CORE or CCF."""
    topics: list[dict[str, str]]
    """OpenAlex topics, each with its id, name, subfield, field and domain."""
    key_phrases: list[str]
    rounds: list[RoundRecord]
    evidence: dict[str, EvidenceRecord]
    """The evidence for each top-level value, under the same key."""
    deadlines: list[DeadlineRecord]
    """The deadlines of every round, step and track."""


class MatchRecord(EditionRecord, total=False):
    snippet: str | None
    """In a search: a passage of the call that has the words."""
    snippet_page: str | None


class ChangeRecord(TypedDict):
    """One change to an edition. The keys are in the order of the CSV columns."""

    id: str
    """The edition's id."""
    acronym: str
    year: int
    field: str
    round: int | None
    old: str | None
    new: str | None
    kind: str
    run: int | None
    seen_at: str
    quote: str | None
    page: str | None
    track: str
    old_time: str | None
    old_timezone: str | None
    new_time: str | None
    new_timezone: str | None
    confidence: float | None
    source: str
    change: int
    """The change's own id."""
    url: str
    struck: list[list[int]]
