"""The benchmark's yardstick: an empty POST view behind waitress, with the middleware of a new Django project."""

import socket

import waitress
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse
from django.urls import path

urlpatterns = [path("", lambda request: HttpResponse())]

if __name__ == "__main__":
    settings.configure(
        SECRET_KEY="yardstick",
        ALLOWED_HOSTS=["127.0.0.1"],
        ROOT_URLCONF=__name__,
        INSTALLED_APPS=[f"django.contrib.{app}" for app in ("auth", "contenttypes", "sessions", "messages")],
        MIDDLEWARE=[
            "django.middleware.security.SecurityMiddleware",
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.middleware.common.CommonMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            "django.contrib.messages.middleware.MessageMiddleware",
            "django.middleware.clickjacking.XFrameOptionsMiddleware",
        ],
    )
    listener = socket.create_server(("127.0.0.1", 0))
    print(f"running at http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    waitress.serve(get_wsgi_application(), sockets=[listener], _quiet=True)
