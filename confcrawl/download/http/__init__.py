"""Plain requests: the address guard, robots.txt, pacing, cookies and certificates."""
