"""The site as the benchmarks serve it: the real settings, and two routes to measure against."""

from durak_site.settings import *  # noqa: F403

ROOT_URLCONF = "tests.bench.urls"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # sign-up is not measured
