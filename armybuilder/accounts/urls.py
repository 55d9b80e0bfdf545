from django.urls import path

from armybuilder.accounts import views

app_name = "accounts"

urlpatterns = [
    path("account/", views.account_page, name="account"),
    path("account/sign-up/", views.sign_up, name="sign-up"),
    path("account/sign-in/", views.SignIn.as_view(), name="sign-in"),
    path("account/sign-out/", views.sign_out, name="sign-out"),
    path("account/password/", views.ChangePassword.as_view(), name="change-password"),
    path("account/email/", views.change_email, name="change-email"),
    path("account/reset/", views.AskForReset.as_view(), name="reset-password"),
    path("account/reset/<uidb64>/<token>/", views.SetNewPassword.as_view(), name="set-password"),
    path("account/download/", views.download_everything, name="download-everything"),
    path("account/delete/", views.delete_account, name="delete"),
    path("setup/<str:token>/", views.create_first_admin, name="first-admin"),
]
