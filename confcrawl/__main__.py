from confcrawl.commands import main

raise SystemExit(main())
