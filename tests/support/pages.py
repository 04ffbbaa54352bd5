"""Small invented pages."""

USUAL = {"paper": "2026-12-04", "notification": "2027-02-10", "camera_ready": "2027-03-05"}
USUAL_EVENT = {"start": "2027-06-23", "end": "2027-06-26"}

DATES = """<h2>Important Dates</h2><ul>
<li>Paper submission: December 4, 2026</li>
<li>Notification of acceptance: February 10, 2027</li>
<li>Camera-ready version: March 5, 2027</li></ul>"""


def page(body, title="ABC 2027", head=""):
    return f"<!doctype html><html lang=en><meta charset=utf-8><title>{title}</title>{head}<body>{body}"


def home(body="", name="ABC 2027", days="June 23-26, 2027", head=""):
    return page(f"<h1>{name}</h1><p>{days} &middot; Naples, Italy</p>{body}", name, head)


def days_of(record):
    """A record's six dates, without those that are null."""
    names = ("abstract", "paper", "notification", "camera_ready", "start", "end")
    return {name: record[name] for name in names if record[name]}
