import os
import sys
from pathlib import Path
from typing import Any

from . import environment as env

# Before NumPy loads. Its threads spin while they wait, so beside ours they slow training down.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

_PACKAGE = Path(__file__).resolve().parent
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent  # wheel or checkout

_url = env.site_url()
_https = _url.scheme == "https"

DURAK_URL = _url.geturl()
DURAK_DATA_DIR = env.data_dir()
DURAK_PACE = env.number("DURAK_PACE", 1)
DURAK_RATE_SCALE = env.number("DURAK_RATE_SCALE", 1)
# We speak no TLS and take no port 80, so either means a proxy.
DURAK_PROXIES = env.whole_number("DURAK_PROXIES", _https or bool(DURAK_URL and not _url.port))
DURAK_BACKUPS = env.whole_number("DURAK_BACKUPS", 7)
DURAK_ARENA_AT = env.arena_time()
DURAK_CONTACT = env.contact()
DURAK_PUSH_HOSTS = env.push_hosts()
DURAK_KEY_LOST = env.flag("DURAK_KEY_LOST")
DURAK_SCHEDULER = True  # off only for a server that shares the database of the tests
DURAK_HTTPS = env.flag("DURAK_HTTPS", _https)
DURAK_METRICS_TOKEN = env.text("DURAK_METRICS_TOKEN")

DEBUG = env.flag("DEBUG")
# A device saves static files by their hashed names, which DEBUG turns off.
DURAK_LOCAL_PLAY = not (DEBUG or env.flag("DURAK_NO_LOCAL_PLAY"))
SECRET_KEY = env.secret_key(DURAK_DATA_DIR)
_public_host = [_url.netloc.removesuffix(f":{_url.port}")] * bool(DURAK_URL)
ALLOWED_HOSTS = _public_host + (env.hosts() or ["localhost", "127.0.0.1", "[::1]"])
# A list of hosts is for a public site, and a public site is behind a proxy.
DURAK_PROXY_LIKELY = bool(env.hosts()) and not (DURAK_PROXIES or env.text("DURAK_PROXIES"))

INSTALLED_APPS = [
    *["daphne"] * ("runserver" in sys.argv),  # it is slow to import, and adds only that command
    "game",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "django_htmx",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "durak_site.redirects.hand_to_script",
    "game.web.sessions.SessionMiddleware",
    "game.web.languages.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "game.usage.middleware.count_pages",
    "game.web.middleware.VisitorMiddleware",
]
ROOT_URLCONF = "durak_site.urls"
ASGI_APPLICATION = "durak_site.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "game.core.board.tags",
                "game.web.tags",
                "game.clubs.tags",
                "game.daily.tags",
                "game.inbox.tags",
                "game.journey.tags",
                "game.offline.tags",
                "game.pairing.tags",
                "game.people.tags",
                "game.play.tags",
                "game.tournaments.tags",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

DATABASES = {"default": env.database(DURAK_DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

_LOCAL_CACHE = {
    "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
    "OPTIONS": {"MAX_ENTRIES": 50_000},
}
CACHES: dict[str, Any] = {"default": _LOCAL_CACHE, "local": _LOCAL_CACHE}
CHANNEL_LAYERS: dict[str, Any] = {}  # one process needs none
if _redis := env.redis_url():
    CACHES["default"] = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": _redis,
        "OPTIONS": {"socket_connect_timeout": 0.5, "socket_timeout": 0.5},
    }
    # The list-based Redis layer drops idle sockets.
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [{"address": _redis, "socket_connect_timeout": 0.5}]},
    }

AUTH_USER_MODEL = "game.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_ENGINE = "game.web.sessions"
SESSION_COOKIE_NAME = "durak_session"
# A visit renews the cookie once a day, so it outlives the last visit by a year.
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 367 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"

_email = env.email()
DURAK_SENDS_EMAIL = bool(_email)
vars().update(_email)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.text("DEFAULT_FROM_EMAIL") or f"durak@{ALLOWED_HOSTS[0].lstrip('.')}"

LANGUAGE_CODE = "en"
LANGUAGES = [("uk", "Українська"), ("ru", "Русский"), ("en", "English")]
# Listed here so that our words win over Django's own translations of the same English.
LOCALE_PATHS = [_PACKAGE.parent / "game" / "locale"]
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATIC_ROOT = DURAK_DATA_DIR / "static"
STATICFILES_DIRS = [_ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "durak_site.assets.AssetStorage"},
}
SERVESTATIC_USE_BROTLI = SERVESTATIC_USE_ZSTD = False  # too slow for a first start

DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
DATA_UPLOAD_MAX_NUMBER_FILES = 0
CSRF_FAILURE_VIEW = "game.web.errors.csrf_failure"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "object-src": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
if DURAK_PROXIES:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
if DURAK_HTTPS:
    SECURE_SSL_REDIRECT = True
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^metrics$"]
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers complain of it over plain HTTP
# HSTS for subdomains, and preloading, bind other hosts and take months to undo. The other four all
# say that there is no HTTPS, as game/upkeep/checks.py does in plain words.
SILENCED_SYSTEM_CHECKS = [f"security.W{number:03}" for number in (5, 21, 4, 8, 12, 16)]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "durak_site.logs.Formatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "INFO" if DEBUG else "ERROR"},
        # While Redis is down it would log a traceback a second. The site logs one line instead.
        "channels_redis.pubsub": {"level": "CRITICAL"},
    },
}
