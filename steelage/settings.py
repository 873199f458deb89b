"""Settings, from the environment. `docs/hosting.md` lists the variables."""

import os
from datetime import timedelta
from hashlib import blake2s
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import quote

import dj_database_url
from django.http.request import split_domain_port

from steelage import addresses, assets
from steelage.data_folder import data_folder, secret_key


def _need(module: str, variable: str) -> None:
    if not find_spec(module):
        raise ValueError(
            f"{variable} needs the cluster extra. In a checkout, install it with: pip install '.[cluster]'"
        )


DATA = data_folder()
SECRET_KEY = secret_key(DATA)
DEBUG = os.environ.get("STEELAGE_DEBUG") == "1"

# A wheel carries templates and static files inside the package; a checkout keeps them beside it.
_PACKAGE = Path(__file__).resolve().parent
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

PUBLIC_ORIGIN = addresses.public_origin(url) if (url := os.environ.get("STEELAGE_PUBLIC_URL")) else ""
_LAN_PORT = os.environ.get("STEELAGE_LAN_PORT")
LAN_ORIGINS = [f"http://{address}:{_LAN_PORT}" for address in addresses.lan_addresses()] if _LAN_PORT else []
ALLOWED_HOSTS = [
    *addresses.LOOPBACK_HOSTS,
    *(addresses.lan_hosts() if _LAN_PORT else []),
    *([split_domain_port(PUBLIC_ORIGIN.partition("://")[2])[0]] if PUBLIC_ORIGIN else []),
]
CSRF_TRUSTED_ORIGINS = [PUBLIC_ORIGIN] if PUBLIC_ORIGIN else []
CSRF_FAILURE_VIEW = "campaigns.web.errors.stale_page"

INSTALLED_APPS = [
    "steelage",
    "files",
    "evenings",
    "holdings",
    "places",
    "encounters",
    "play",
    "characters",
    "campaigns",
    "rules",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "channels",
    "crispy_forms",
    "crispy_bootstrap5",
    "django_htmx",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "steelage.middleware.CompressPages",
    "steelage.middleware.security_headers",
    "campaigns.accounts.browser_sessions.choose_session",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "steelage.middleware.NormalizeNewlines",
    "steelage.middleware.redirect_page_forms",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "campaigns.accounts.devices.renew_sessions",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
]
# A GM's answers or typed dice for 120 combatants are one form.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 4000
ROOT_URLCONF = "steelage.urls"
ASGI_APPLICATION = "steelage.asgi.application"

REDIS_URL = os.environ.get("REDIS_URL", "")
REDIS_OPTIONS = {"socket_connect_timeout": 1, "socket_timeout": 1}
# The same on all of one server's hosts, and different for another server that uses the same Redis.
REDIS_PREFIX = f"steelage-{blake2s(SECRET_KEY.encode(), digest_size=6, person=b'redis').hexdigest()}"
CHANNEL_LAYERS: dict[str, Any] = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
CACHES: dict[str, Any] = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 20_000}}
}
if REDIS_URL:
    _need("channels_redis", "REDIS_URL")
    if not REDIS_URL.startswith(("redis://", "rediss://", "unix://")):
        raise ValueError("REDIS_URL must begin with redis://, rediss:// or unix://")
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [{"address": REDIS_URL, **REDIS_OPTIONS}], "prefix": REDIS_PREFIX},
    }
    CACHES["default"] = {
        "BACKEND": "campaigns.live.redis_cache.SharedCache",
        "LOCATION": [REDIS_URL],
        "OPTIONS": REDIS_OPTIONS,
        "KEY_PREFIX": REDIS_PREFIX,
    }

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "campaigns.accounts.browser_sessions.menu",
            ],
            "builtins": [
                "campaigns.templatetags.table",
                "characters.templatetags.sheets",
                "crispy_forms.templatetags.crispy_forms_filters",
            ],
        },
    },
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [_ASSETS / "templates"],
        "OPTIONS": {"environment": "campaigns.live.jinja.environment"},
    },
]
CRISPY_ALLOWED_TEMPLATE_PACKS = CRISPY_TEMPLATE_PACK = "bootstrap5"

DATABASES = {"default": dj_database_url.config(default=f"sqlite:///{quote(DATA.as_posix())}/steelage.sqlite3")}
MAX_CONNECTIONS = 20
"""To PostgreSQL, from one worker: one for each of its threads, so that a move never waits behind a slow page."""
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # The server's threads are few and last, so each keeps its connection.
    DATABASES["default"]["CONN_MAX_AGE"] = None
    # SQLite ignores select_for_update, so IMMEDIATE is what makes commands take turns.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;",
    }
elif DATABASES["default"]["ENGINE"].endswith("postgresql"):
    _need("psycopg", "DATABASE_URL")
    _need("psycopg_pool", "DATABASE_URL")
    DATABASES["default"]["OPTIONS"] = {
        "connect_timeout": 5,
        **DATABASES["default"].get("OPTIONS", {}),
        # The pool waits ever longer between tries. Giving up soon lets the next request start afresh.
        "pool": {"min_size": 1, "max_size": MAX_CONNECTIONS, "timeout": 5, "reconnect_timeout": 2},
    }
else:
    raise ValueError("DATABASE_URL must begin with postgres:// or sqlite://")
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "campaigns.Account"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "front"
# A copy in Redis would outlive a sign-out made while Redis was away.
SESSION_ENGINE = f"django.contrib.sessions.backends.{'db' if REDIS_URL else 'cached_db'}"
SESSION_COOKIE_AGE = 183 * 24 * 60 * 60
# Cookies ignore ports, so another Django site on this computer would otherwise sign everyone out.
SESSION_COOKIE_NAME, CSRF_COOKIE_NAME = "steelage_session", "steelage_csrf"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_LOCKOUT_TEMPLATE = "campaigns/locked_out.html"
AXES_USERNAME_CALLABLE = "campaigns.accounts.signing_in.tried_name"
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
# Browsers log an error for this header on the plain HTTP of a room's network.
SECURE_CROSS_ORIGIN_OPENER_POLICY: str | None = None

HTTPS_ONLY = os.environ.get("STEELAGE_HTTPS_ONLY") == "1"
if HTTPS_ONLY:
    if not PUBLIC_ORIGIN.startswith("https://"):
        raise ValueError("serving only HTTPS needs a public URL that begins with https://")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    SECURE_SSL_HOST, SECURE_REDIRECT_EXEMPT = PUBLIC_ORIGIN.removeprefix("https://"), ["^healthz$"]
    SECURE_HSTS_SECONDS = SESSION_COOKIE_AGE
    SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin"
    # Browsers' preload lists take a whole domain, almost for good. That isn't a game table's to ask for.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]

STATICFILES_DIRS = [_ASSETS / "static"]
STATIC_URL = "/static/" if DEBUG else f"/static/{assets.fingerprint(STATICFILES_DIRS[0])}/"
MEDIA_ROOT = Path(os.environ.get("STEELAGE_UPLOADS") or DATA / "uploads").expanduser().resolve()

USE_I18N = False
TIME_ZONE = "UTC"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}, "nowhere": {"class": "logging.NullHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Below ERROR these name the path asked for, and a link's path is a secret.
    "loggers": {
        "django.request": {"level": "ERROR"},
        "django.security.csrf": {"level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        "axes": {"level": "ERROR"},
        # They may quote the address of a group's chat, which is a secret. The owner's page shows failures.
        "apprise": {"handlers": ["nowhere"], "propagate": False},
        "urllib3": {"handlers": ["nowhere"], "propagate": False},
        # It would warn of every try while PostgreSQL is away, and each request that fails says so already.
        "psycopg.pool": {"level": "ERROR"},
        # It would print a traceback every second while Redis is away, which we say once.
        "channels_redis.pubsub": {"level": "CRITICAL"},
    },
}
