#!/usr/bin/env python
from admin_site.cli import main

if __name__ == "__main__":
    main()
