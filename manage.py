#!/usr/bin/env python
from durak_site.cli import manage

if __name__ == "__main__":
    manage()
