"""Commands for the `scrapy` program, through COMMANDS_MODULE. Scrapyd runs these too."""
