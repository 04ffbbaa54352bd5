"""One invented series in each format. The clock of the tests stands at 1 November 2026."""

import difflib

CCFDDL = """\
# Kept by hand.
- title: ABC
  description: Conference on Applied Bird Counting
  sub: DS
  rank:
    ccf: B
    core: N
  dblp: abc
  confs:
    - year: 2026
      id: abc2026
      link: https://abc.test/2026/
      timeline:
        - deadline: '2025-12-05 23:59:59'
      timezone: UTC-12
      date: June 22 - June 25, 2026
      place: Ghent, Belgium
    - year: 2027
      id: abc2027
      link: https://abc.test/2027/
      timeline:
        - abstract_deadline: '2026-11-27 23:59:59'
          deadline: '2026-12-04 23:59:59'  # firm
      timezone: UTC-12
      date: June 23 - June 26, 2027
      place: Naples, Italy
"""

SEC_DEADLINES = """\
# Birds
- name: ABC
  description: Conference on Applied Bird Counting
  year: 2027
  link: https://abc.test/2027/
  deadline: ["2026-12-04 23:59"]
  date: June 23-26
  place: Naples, Italy
  tags: [SEC, CONF]

- name: XYZ
  description: Workshop on Zebras
  year: 2026
  link: https://xyz.test/2026/
  deadline:
    - "%Y-10-15 23:59"
    - "%y-01-15 23:59"
  comment: Together with BIG 2026
  date: "May 4"
  place: Oslo, Norway
  tags: [PRIV]
"""

HUGGINGFACE = """\
- title: ABC
  year: 2027
  id: abc27
  full_name: Conference on Applied Bird Counting
  link: https://abc.test/2027/
  deadlines:
    - type: abstract
      label: Abstract registration
      date: '2026-11-27 23:59:59'
      timezone: AoE
    - type: submission
      label: Paper submission deadline
      date: '2026-12-04 23:59:59'
      timezone: AoE
    - type: submission
      label: Posters deadline
      date: '2027-02-01 22:00:00'
      timezone: UTC+02
  city: Naples
  country: Italy
  date: June 23 - 26, 2027
  start: '2027-06-23'
  end: '2027-06-26'
  tags:
  - birds
"""

PAPERSWITHCODE = """\
- title: ABC
  year: 2027
  id: abc27
  link: abc.test/2027/
  deadline: '2026-12-04 23:59:00'
  abstract_deadline: '2026-11-27 23:59:00'
  timezone: UTC-12
  place: Naples, Italy
  date: June 23-26, 2027
  start: 2027-06-23
  end: 2027-06-26
  sub: ['ML', 'CV']
  note: Abstracts are due on Nov 27, 2026.
"""

PYTHON_DEADLINES = """\
---

- conference: ABC
  alt_name: BirdCon
  year: 2027
  link: https://abc.test/2027/
  cfp: '2026-11-20 23:59:00'
  cfp_ext: '2026-12-04 23:59:00'
  place: Naples, Italy
  start: 2027-06-23
  end: 2027-06-26
  sub: PY,DATA
"""

SAMPLES = {
    "ccfddl": CCFDDL,
    "sec-deadlines": SEC_DEADLINES,
    "huggingface": HUGGINGFACE,
    "paperswithcode": PAPERSWITHCODE,
    "python-deadlines": PYTHON_DEADLINES,
}


def ccfddl(*rows, zone="AoE", title="ABC", link="https://abc.test/2027/", more=""):
    """Each row is a deadline, or a deadline and its comment."""
    timeline = "".join(
        f"        - deadline: '{row}'\n"
        if isinstance(row, str)
        else f"        - deadline: '{row[0]}'\n          comment: {row[1]}\n"
        for row in rows
    )
    return (
        f"- title: {title}\n  description: {more or title}\n  sub: DS\n  rank:\n    ccf: B\n  dblp: abc\n  confs:\n"
        f"    - year: 2027\n      id: abc27\n      link: {link}\n      timeline:\n{timeline}"
        f"      timezone: {zone}\n      date: June 23-26, 2027\n      place: Naples, Italy\n"
    )


class Kept:
    """A directory's file, imported."""

    def __init__(self, confcrawl, text, name):
        self._confcrawl, self.path = confcrawl, confcrawl.folder / name
        self.path.parent.mkdir(exist_ok=True)
        self.path.write_bytes(text if isinstance(text, bytes) else text.encode())
        self.said = self.again()

    def again(self):
        return self._confcrawl("import", self.path).stderr

    def edit(self, old, new):
        assert old in self.path.read_text()
        self.path.write_text(self.path.read_text().replace(old, new))

    def sync(self, *options):
        """The lines that it changed."""
        before = self.path.read_text().splitlines()
        self.result = self._confcrawl("sync", self.path, *options)
        return [line for line in difflib.ndiff(before, self.path.read_text().splitlines()) if line[0] in "+-"]
