"""Invented pages of kinds that no package has: sparse editions, and others that look much like editions.

A page is: language | title | heading | menu, with commas | further lines. A line that begins with # is a
heading, and one that begins with * is repeated. Each {slot} is filled at random, from a fixed seed.
"""

import random
import re
from collections.abc import Iterator
from html import escape
from textwrap import dedent

EDITION = "sparse edition"

PAGES = {
    "lab": """
    en | {Topic} Lab | {Topic} Lab | People, Research, Publications, Join | {Uni}, {place} | #News
        | *{day}: Two papers accepted at {ed}
    en | {NAME} - {Uni} | {NAME} | Home, Team, Projects, Seminar, Sponsors | We study {topic}.
        | {day}: we host the {nth} Workshop on {Topic} ({ed}) in {place} | *{person}, doctoral student
    en | Centre for {Topic} | Welcome | About, Programme, Organisation, Events, Contact
        | Founded in 2009 in {place} | The centre brings together 40 researchers. | Annual meeting: {days}
        | Registration is open
    en | {NAME} research group | See you at {ed}! | Members, Teaching, Theses, Software | {days}, {place}
        | Our group works on {topic}. | #Recent publications | *{person}. On {topic}. In Proceedings of {ed}.
    en | {NAME} 2030 | {NAME} 2030: a European project on {topic}
        | Consortium, Work packages, Deliverables, News | Funded under grant agreement 101234.
        | Kick-off meeting, {days}, {place} | *{Uni}
    en | {Topic} Seminar | {Topic} Seminar | Schedule, Speakers, Organizers, Mailing list
        | Thursdays at noon, room 4 | *{day}: {person} ({Uni}), Advances in {topic}
    de | Lehrstuhl für Datenbanken | Lehrstuhl für Datenbanken | Team, Lehre, Forschung, Anreise
        | Universität Kassel | #Aktuelles | *3. März 2027: Beitrag auf der Konferenz {ed} angenommen
    fr | Équipe {NAME} | Équipe {NAME} | Membres, Publications, Séminaire, Partenaires
        | Laboratoire de Nantes, France | Nous organisons le colloque {ed} du 3 au 5 juin 2027.
        | *{person}, doctorant
    ja | 山田研究室 | 山田研究室 | メンバー, 研究, 業績, アクセス | #お知らせ
        | *2027年3月5日 国際会議{ed}に論文が採択されました
    zh | 智能计算实验室 | 智能计算实验室 | 成员, 论文, 招生 | #新闻 | *2027年4月2日 一篇论文被会议{ed}录用
    """,
    "person": """
    en | {person} | About me | Publications, Talks, CV | I am a professor at {Uni} in {place}. | #Service
        | *Program committee, {ed}
    en | {person} - home page | {person} | Papers, Students | {Uni}, {place} | General chair of {ed}, {days}.
        | Please submit! Paper deadline: {day} | *{person}, now at {Uni}
    en | Trip report: {ed} | What I learnt at the conference | Blog, Archive, About
        | Posted on {day} by {person}
        | I was in {place} last week. The conference had a fine keynote, and my talk went well. | 3 comments
    en | Dr. {person} | {person} | Bio, Keynotes, Books, Contact | Speaker and author | #Where to meet me
        | *{ed}, {days}, {place}
    es | {person} | {person} | Docencia, Publicaciones | Profesora titular, Universidad de Murcia, España
        | *Comité de programa del congreso {ed}
    ru | {person} | Личная страница | Публикации, Курсы | Доцент кафедры информатики
        | *Доклад на конференции {ed}, 12-14 мая 2026
    """,
    "journal": """
    en | Journal of {Topic} | Journal of {Topic} | Aims and scope, Editorial board, Submission, Archive
        | ISSN 1234-5678 | #Call for papers | {deadlines}
    en | {NAME}: Call for Papers 2027 | Special Issue on {Topic} | Home, Authors, Issues
        | Guest editors: {person} | Extended papers from the {nth} Conference on {Topic} ({ed}) are welcome.
        | #Important dates | {deadlines}
    en | {NAME} 2027 | International Journal of {Topic} ({NAME})
        | Call for Papers, Submission, Committee, Fees | Volume 14, Issue 2, 2027 | Impact factor 5.1
        | #Important Dates | {deadlines}
    en | {Topic} Review | {Topic} Review | Current, Archives, Announcements, Register, Login
        | Vol. 9 No. 1 (2027) | Published: {day} | A peer-reviewed, open access quarterly from {place}.
        | #Call for papers | {deadlines}
    en | Transactions on {Topic} | {NAME} | Submissions, Papers, Editors, FAQ
        | Rolling submission, with decisions
        | in two months. Accepted papers may be presented at the conference {ed} in {place}. | {deadlines}
    en | Call for chapters | Handbook of {Topic} (2027) | Editors, Topics, Submission | An edited book
        | Editors: {person}, {Uni}, {place} | #Important dates | {deadlines}
    pt | Revista de Computação | Revista de Computação | Atual, Arquivos, Submissões | ISSN 2345-6789
        | #Chamada de trabalhos 2027 | Submissão até 15 de março de 2027 | Notificação: 20 de maio de 2027
    it | {NAME}, rivista di linguistica | Numero speciale 2027 | Comitato scientifico, Archivio
        | #Call for papers | Scadenza: 15 marzo 2027 | Notifica: 2 maggio 2027
    ko | 정보과학 논문지 | 2027년 특집호 논문 모집 | 편집위원회, 투고 안내 | 논문 마감: 2027년 3월 15일
        | 결과 통보: 2027년 5월 2일
    de | Zeitschrift für Bildung | Call for Papers: Heft 2/2027 | Hefte, Redaktion, Einreichung
        | Einreichungsfrist: 15. März 2027 | Benachrichtigung: 2. Mai 2027
    """,
    "product": """
    en | {NAME} 2027 | {NAME} 2027 is here | Features, Pricing, Download, Support | Available from {day}.
        | Start your free trial. | Meet us at {ed} in {place}.
    en | Conference management made simple | Run your conference with {NAME}
        | Features, Pricing, Customers, Log in | #Call for papers | #Submission | #Registration | #Programme
        | Trusted by {ed} and {ed}. | Book a demo
    en | Harbour Conference Centre | Your venue in {place} | Rooms, Catering, Accommodation, Travel, Contact
        | Twelve halls for your meeting or congress. | Ask for a quote for 2027.
    en | TaxMate 2026 | TaxMate 2026 | Buy, Help | File by {day}. For Windows and macOS. | Made in {place}
    en | MSc in {Topic} 2027 | MSc in {Topic} | Programme, Fees, Apply, Accommodation | {Uni}, {place}
        | #Key dates | Application deadline: {day} | Registration: {days}
    en | {NAME} Marathon 2027 | Run {place} | Registration, Route, Sponsors, Results | {day}
        | 42 km by the river
    """,
    "calendar": """
    en | Upcoming conferences | Conferences 2027 | About, Membership, Journals | *{ed}, {days}, {place}
    en | Society for {Topic} | Society for {Topic} | Join, Conferences, Awards, Committees, Sponsors
        | {nth} Annual Conference, {days}, {place} | #More events | *Workshop on {Topic}, {days}, {place}
    en | {Topic} deadlines | Countdowns | Add a conference | *{ed} | *Paper deadline: {day}. {days}, {place}
    en | {NAME} 2027 calendar | {NAME} 2027 calendar | Events, Call for Papers, Registration
        | *{nth} International Conference on {Topic} ({ed}), {days}, {place}
    en | Call for papers: {topic} | All CFPs on {topic} | Post a CFP, Categories, Log in
        | *{ed}: Symposium on {Topic}, {days}, {place}, deadline {day}
    en | International Conference on {Topic} | The conference series
        | Steering committee, Proceedings, Charter | Held every year since 1994. | #Past editions
        | *{year}: {days}, {place}
    en | What's on | What's on at {Uni} | Study, Research, Visit | *{Topic} Workshop, {day}, {place}
    en | {Topic} Association | Our meetings in 2027 | Members, Board, Newsletter
        | *{Topic} Forum, {days}, {place}
    de | Tagungskalender | Tagungen 2027 | Verein, Mitglied werden | *{ed}, {n}.-28. Mai 2027, Bremen
    es | Agenda de congresos 2027 | Próximos congresos | Sociedad, Socios
        | *Congreso {ed}, {n}-28 de mayo de 2027, Lugo
    ja | 研究会開催予定 | 2027年 イベント一覧 | 学会について, 入会
        | *第{n}回 {NAME}シンポジウム 2027年5月{n}日
    ru | Календарь конференций | Конференции 2027 года | Об обществе
        | *Конференция {ed}, {n}-28 мая 2027, Казань
    """,
    EDITION: """
    en | {own} | {own} | | {place}, dates to be announced
    en | Home | {nth} Workshop on {Topic} | | Summer 2027, {place}. More soon.
    en | | Eurographs 2027 | | {place} | Coming soon
    en | Coming soon | Save the date | | {own} will be held in {place}, {days}.
    de | {own} | {own} | Impressum | Rom, Termin wird noch bekannt gegeben
    de | Startseite | 12. Fachtagung Datenbanken | | Kassel, Frühjahr 2027
    fr | {own} | {own} | | Nantes, dates à venir
    fr | Accueil | 8e colloque sur la parole | | Lyon, juin 2027
    es | {own} | {own} | | Sevilla, fechas por confirmar
    es | Inicio | XII Congreso de Robótica | | Lugo, 2027. Próximamente.
    pt | Início | IX Simpósio de Redes 2027 | | Recife, datas a definir
    pt | {own} | {own} | | Porto, em breve
    it | Home | Convegno {own} | | Roma, date da definire
    it | {own} | {own} | | Bari, prossimamente
    ru | Главная | XV Международная конференция по робототехнике | | Казань, 2027
    ru | {own} | {own} | | Томск, даты уточняются
    zh | {own} | {own} | | 杭州，时间待定
    zh | 首页 | 第十届全国机器人大会 | | 2027年，成都
    ja | ホーム | 第12回 音声シンポジウム | | 2027年 京都 日程未定
    ja | {own} | {own} | | 札幌、日程は調整中
    ko | {own} | {own} | | 부산, 일정 추후 공지
    ko | 홈 | 2027 로봇 학술대회 | | 제주, 일정 미정
    en | {own} | {own} | | {days}, {place} | #Important dates | {deadlines}
    en | {own} | {own} | Home, Contact | {place} | {day} | Papers on {topic} are welcome. | {deadlines}
    en | {own} | Welcome to {own} | Home, News, Contact | {place} | {days} | Details will follow.
    en | {own} | {own} | About, Committee, Venue | {place} | Dates to be announced | Chair: {person}
    en | {own} | {own} | Home, Call for papers, Venue | {place} | Dates to be announced
    en | {Topic} Days | {own} | Home, Dates | {days} | {Uni}, {place} | Contact: {person}
    """,
}

_TOPICS = ("graph mining", "speech technology", "secure systems", "marine robotics", "digital history")
_PLACES = ("Rome, Italy", "Porto, Portugal", "Austin, TX", "Kyoto, Japan", "Graz, Austria", "Lima, Peru")
_MONTHS = ("February", "April", "June", "September", "November")
_STEPS = ("Paper submission", "Notification", "Final version")
_SKINS = (
    "<nav>{menu}</nav><h1>{heading}</h1>{body}",
    "<center><font size=6>{heading}</font></center><table><td width=150>{menu}<td>{body}</table>",
    "<header style='font-size:28px'>{heading}</header><main>{body}</main><footer>{menu} © 2027</footer>",
)


def invented_pages() -> Iterator[tuple[str, int, str]]:
    """Each page's kind, its number among that kind, and its HTML."""
    for kind, text in PAGES.items():
        for number, outline in enumerate(re.split(r"\n(?! )", dedent(text).strip())):
            yield kind, number, _page(outline, random.Random(f"{kind} {number}"))


def _page(outline: str, chance: random.Random) -> str:
    def name() -> str:
        return "".join(chance.choices("BCDFGKLMRSTVAEIO", k=4))

    def day(last: str = "") -> str:
        return f"{chance.choice(_MONTHS)} {chance.randint(20, 25)}{last}, 2027"

    own = name()
    slots = {
        "NAME": lambda: own,
        "own": lambda: f"{own} 2027",
        "ed": lambda: f"{name()} {chance.choice((2026, 2027))}",
        "topic": lambda: chance.choice(_TOPICS),
        "Topic": lambda: chance.choice(_TOPICS).title(),
        "place": lambda: chance.choice(_PLACES),
        "person": lambda: f"{chance.choice(('Ada', 'Ravi', 'Mei'))} {name().title()}",
        "Uni": lambda: f"{name().title()} University",
        "n": lambda: str(chance.randint(20, 27)),
        "nth": lambda: f"{chance.randint(4, 19)}th",
        "year": lambda: str(chance.randint(2010, 2026)),
        "day": day,
        "days": lambda: day("-28"),
        "deadlines": lambda: "<br>".join(f"{step}: {day()}" for step in _STEPS),
    }

    def filled(text: str) -> str:
        return re.sub(r"{(\w+)}", lambda slot: slots[slot[1]](), escape(text))

    language, title, heading, menu, *lines = map(str.strip, outline.split("|"))
    body = "".join(
        f"<h3>{filled(line[1:])}</h3>" if line[0] == "#" else f"<p>{filled(line.lstrip('*'))}</p>"
        for line in lines
        for _ in range(chance.randint(4, 9) if line[0] == "*" else 1)
    )
    entries = "".join(f"<li><a href={n}>{entry}</a>" for n, entry in enumerate(menu.split(", ")) if entry)
    skin = chance.choice(_SKINS).format(menu=f"<ul>{entries}</ul>", heading=filled(heading), body=body)
    return f"<!doctype html><html lang={language}><meta charset=utf-8><title>{filled(title)}</title>{skin}"
