"""The holdings' routes."""

from django.urls import path

from holdings.views import actions, buying, days, defence, pages, records, requests, selling, stocking, treasury

urlpatterns = [
    path("", pages.tab, {"name": "holdings"}, name="holdings"),
    *[path(f"{name}/", pages.tab, {"name": name}, name=name) for name in pages.TABS if name != "holdings"],
    path("settlements/<slug:key>/", pages.settlement, name="settlement"),
    path("shops/<slug:key>/", pages.shop, name="shop"),
    path("shops/<slug:key>/stock/", stocking.stock_shop, name="stock-shop"),
    path("shops/<slug:key>/wares/<slug:ware>/", buying.buy, name="buy"),
    path("shops/<slug:key>/wares/<slug:ware>/edit/", stocking.edit_ware, name="edit-ware"),
    path("sell/<int:id>/<slug:key>/", selling.sell, name="sell-thing"),
    path("requests/<slug:key>/approve/", requests.approve, name="approve-request"),
    path("requests/<slug:key>/decline/", requests.decline, name="decline-request"),
    path("new/<slug:kind>/", records.new, name="new-record"),
    path("records/<slug:key>/", records.edit, name="edit-record"),
    path("records/<slug:key>/delete/", records.delete, name="delete-record"),
    path("records/<slug:key>/do/<slug:action>/", actions.act, name="act"),
    path("treasury/move/", treasury.transfer, name="transfer"),
    path("treasury/stash/add/", treasury.add_to_stash, name="add-to-stash"),
    path("treasury/stash/<slug:key>/", treasury.stashed_thing, name="stashed-thing"),
    path("treasury/stash/<slug:key>/edit/", treasury.describe_stashed, name="describe-stashed"),
    path("days/", days.advance, name="advance"),
    path("days/preview/", days.preview, name="preview-days"),
    path("defences/<int:id>/", defence.confirm_outcome, name="reckon"),
]
