from tests.support.pages import page

TIDY = "International Conference on Tidy Data Systems"


def edition(acronym, year, more="", name=TIDY, deadline="January 15"):
    due = f"{deadline}, {year}" if deadline != "TBA" else deadline
    body = (
        f"<h1>{acronym} {year}</h1><h2>{name}</h2><p>June 23-26, {year}, Naples, Italy</p>"
        f"<h3>Important Dates</h3><ul><li>Paper submission: {due}</li></ul>{more}"
    )
    return page(body, f"{acronym} {year}")
