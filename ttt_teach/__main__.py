from ttt_teach.cli import main

raise SystemExit(main())
