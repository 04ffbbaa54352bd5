"""From a URL to a Layout: guard, robots.txt, plain fetch, then the browser and the layout script."""
