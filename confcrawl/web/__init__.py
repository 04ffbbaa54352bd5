"""`confcrawl serve`, and the same public pages as a static site.

- What a page shows: choice, listing, timeline, edition_page, excerpts
- How: links, wording, rendering, templates/, static/
- The server: server, app, safety, access, service, jobs
- Its routes: pages, api (schemas), feeds, and manage/ for the maintainer
- Without a server: static_site
"""
