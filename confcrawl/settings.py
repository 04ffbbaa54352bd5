"""Defaults for every command and spider. docs/reference/settings.md explains those meant for users."""

BOT_NAME = "confcrawl"
SPIDER_MODULES = ["confcrawl.spiders"]
COMMANDS_MODULE = "confcrawl.scrapy_commands"
ADDONS = {"confcrawl.configuration.UserConfiguration": 0}

# The way through: see docs/architecture.md.

DOWNLOADER_MIDDLEWARES = {
    "confcrawl.download.http.guard.GuardMiddleware": 60,
    "confcrawl.download.http.pace.HostSlotMiddleware": 80,
    "scrapy.downloadermiddlewares.robotstxt.RobotsTxtMiddleware": None,
    "confcrawl.download.http.robots.RobotsMiddleware": 100,
    "confcrawl.download.changes.versions.ConditionalMiddleware": 200,
    "confcrawl.download.browser.layout.LayoutMiddleware": 540,
    "scrapy.downloadermiddlewares.cookies.CookiesMiddleware": None,
    "confcrawl.download.http.cookies.CookiesMiddleware": 700,
}
DOWNLOAD_HANDLERS = {
    "http": "confcrawl.download.browser.handler.BrowserHandler",
    "https": "confcrawl.download.browser.handler.BrowserHandler",
    "data": None,
    "file": None,
    "ftp": None,
    "s3": None,
}
ITEM_PIPELINES = {
    "confcrawl.pipelines.mark_dates.MarkDates": 100,
    "confcrawl.pipelines.score_labels.ScoreLabels": 200,
    "confcrawl.pipelines.pair.Pair": 300,
    "confcrawl.pipelines.resolve.Resolve": 400,
    "confcrawl.pipelines.describe.Describe": 480,
    "confcrawl.pipelines.plausibility.CheckPlausibility": 500,
    "confcrawl.pipelines.cross_check.CrossCheck": 550,
    "confcrawl.pipelines.upsert.Upsert": 600,
    "confcrawl.pipelines.record.ToRecord": 700,
}
EXTENSIONS = {
    "confcrawl.download.browser.handler.SharedHandler": 0,
    "confcrawl.extensions.runs.RunRecorder": 100,
    "confcrawl.extensions.progress.ProgressBar": 200,
    "confcrawl.extensions.summary.Summary": 300,
    "confcrawl.scrapy_internals.RestBetweenRequests": 400,
    "confcrawl.extensions.quiet.QuietSiteFaults": 500,
    "confcrawl.scrapy_internals.CloseWhenDrained": 600,
    "scrapy.extensions.feedexport.FeedExporter": None,
    # These are switched off below; this spares the time that importing them takes.
    "scrapy.extensions.remote_control.RemoteControl": None,
    "scrapy.extensions.telnet.TelnetConsole": None,
    "confcrawl.extensions.feeds.DirectoryFeeds": 700,
    "confcrawl.extensions.alerts.Alerts": 800,
}
FEED_EXPORTERS = {
    "ics": "confcrawl.formats.feeds.ics.CalendarExporter",
    "atom": "confcrawl.formats.feeds.atom.AtomExporter",
    "csv": "confcrawl.formats.records.exporters.SpreadsheetSafeCsvExporter",
}
FEED_STORAGES = dict.fromkeys(("", "file"), "confcrawl.extensions.feeds.AtomicFileStorage")

# confcrawl's own settings.

DATABASE_URL = ""
POSTGRES_BIN = ""
DIRECTORY_TABLE = ""
DIRECTORY_COLUMNS = ""
DIRECTORY_ADD_ROWS = False
DRY_RUN = False
ALLOW_NETWORKS: list[str] = []
PROXY_URL = ""
CONTACT = ""
BROWSER_PATH = ""
BROWSER_TABS = 3
PAGE_TIMEOUT = 20.0
PAGE_MAX_WORDS = 100_000
DOCUMENT_MAX_PAGES = 100
DOCUMENT_MAX_MEMORY = 1024 * 1024 * 1024
TESSERACT_PATH = "tesseract"
SITE_MAX_PAGES = 8
SITE_MAX_DOCUMENTS = 2
SITE_MAX_DEPTH = 3
SITE_MAX_BYTES = 60 * 1024 * 1024
SITE_MAX_WORDS = 250_000
SITE_TIMEOUT = 120.0
RETRY_AFTER_MAX = 60.0
CRAWL_DELAY_MAX = 10.0
UNVERIFIED_HOSTS: list[str] = []
CONCURRENT_SITES = 200
SYSTEMS_ENABLED = True
DISCOVER_GUESS_DOMAINS = True
DISCOVER_MAX_PAGES = 300
REWRITE_MAX_SHARE = 0.1
REWRITE_ALWAYS_ALLOWED = 60
SNAPSHOT_DAYS = 30
MIN_CONFIDENCE = 0.7
WEIGHTS = ""
SUMMARY_ENABLED = True
NOTIFY = ""
WEB_TITLE = "Conference deadlines"
WEB_URL = ""
WEB_TOKEN = ""

# Good manners.

ROBOTSTXT_OBEY = True
ROBOTSTXT_USER_AGENT = "confcrawl"
CONCURRENT_REQUESTS_PER_DOMAIN = 1
DOWNLOAD_DELAY = 1.0
DOWNLOAD_DELAY_JITTER = 0.0
RETRY_TIMES = 1
RETRY_HTTP_CODES = [408, 500, 502, 504, 522, 524]  # 429 and 503 are left to download/http/plain.py

# Limits, and doors that Scrapy leaves open.

CONCURRENT_REQUESTS = 0  # bounded by CONCURRENT_SITES: a walk makes one request at a time
DOWNLOAD_TIMEOUT = 30
DOWNLOAD_MAXSIZE = 20 * 1024 * 1024
DOWNLOAD_WARNSIZE = 0
DOWNLOAD_VERIFY_CERTIFICATES = True
REDIRECT_MAX_TIMES = 10
METAREFRESH_ENABLED = False  # the walk follows these itself, as it does a script's
HTTPPROXY_ENABLED = False  # PROXY_URL turns it on; a proxy resolves names where the guard cannot see
TELNETCONSOLE_ENABLED = False
REMOTE_CONTROL_ENABLED = False
TWISTED_DNS_RESOLVER = "confcrawl.download.http.guard.GuardedResolver"
PLAYWRIGHT_BROWSER_PROVIDER = "confcrawl.download.browser.chromium.ChromiumProvider"

# Quiet under cron: failing sites go in the summary, not the log.

LOG_LEVEL = "WARNING"
RETRY_GIVE_UP_LOG_LEVEL = "DEBUG"
FEED_EXPORT_ENCODING = "utf-8"
