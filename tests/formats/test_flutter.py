import json

import pytest

from designs import typed

PAGE = """import 'package:flutter/material.dart';

class CartPage extends StatefulWidget {
  const CartPage({super.key});
}

class _CartPageState extends State<CartPage> {
  bool _selecting = false;

  void _emptyBasket() => showDialog(builder: (_) => Text('Discard everything?'));

  @override
  Widget build(BuildContext context) {
    final l10n = AppLocalizations.of(context)!;
    return Scaffold(
      appBar: AppBar(
        leading: const BackButton(),
        title: Text(l10n.cartTitle),
        actions: <Widget>[
          if (_selecting) IconButton(icon: const Icon(Icons.select_all), onPressed: () {}),
          IconButton(icon: const Icon(Icons.delete_outline), onPressed: _emptyBasket),
          const SizedBox(width: 8),
          PopupMenuButton<int>(itemBuilder: (_) => [PopupMenuItem(child: Text('Help'))]),
        ],
      ),
      body: Column(children: [Text('Free delivery'), VoucherField()]),
    );
  }
}
"""
ARB = json.dumps({"cartTitle": "Zoë's cart", "@cartTitle": {"description": "A note"}})
WRAPPER = """import 'package:flutter/material.dart';

class ShopAppBar extends StatelessWidget {
  const ShopAppBar({required this.title, this.actions, this.showBack = true});

  Widget build(BuildContext context) => AppBar(
    automaticallyImplyLeading: false,
    leading: showBack ? IconButton(icon: Icon(CupertinoIcons.chevron_left)) : null,
    title: Column(children: [Text(title), Text('A subtitle')]),
    actions: [...?actions, const CartButton()],
  );
}

class CartButton extends StatelessWidget {
  Widget build(BuildContext context) => Badge(label: Text('3'), child: Icon(Icons.shopping_cart));
}

class PlainAppBar extends AppBar {
  PlainAppBar(String text, {super.actions}) : super(title: Text(text), leading: CloseButton());
}
"""


def page(scaffold, before="", name="Page"):
    build = f"Widget build(BuildContext context) {{ {before} return Scaffold({scaffold}); }}"
    return f"class {name} extends StatelessWidget {{ {build} }}\n"


def test_a_page_gives_elements_labels_lines_and_its_overflow(read):
    [found] = read(PAGE, ARB)
    assert typed(found) == ["arrow_backward", "title=Zoë's cart", "delete", "more"]
    assert [(e.label, e.line) for e in found.elements[2:]] == [("", 21), (None, 23)]
    assert (found.name, found.line, found.overflow) == ("CartPage", 16, ("Help",))


def test_the_pages_words_leave_out_the_bar_and_its_handlers(read):
    assert read(PAGE, ARB)[0].page_text == "free delivery voucher"


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("ShopAppBar(title: 'Shoes')", ["arrow_backward", "title=Shoes", "cart"]),
        (
            "ShopAppBar(title: 'Hi $name', showBack: false, actions: [Icon(Icons.search)])",
            ["title", "search", "cart"],
        ),
        ("PlainAppBar('Note', actions: [Icon(Icons.share)])", ["close", "title=Note", "share"]),
    ],
)
def test_an_apps_own_bar_is_read_with_each_callers_arguments(read, call, expected):
    [found] = read(page(f"appBar: {call}"), WRAPPER)
    assert (typed(found), found.navigation_known) == (expected, True)


@pytest.mark.parametrize(
    ("arguments", "opener", "first", "is_known"),
    [
        ("appBar: AppBar(title: Text('T'))", "", "title", False),
        ("appBar: AppBar(title: Text('T'), automaticallyImplyLeading: false)", "", "title", True),
        ("appBar: AppBar(title: Text('T')), drawer: Drawer()", "", "menu", True),
        ("appBar: AppBar(title: Text('T'))", "push", "arrow_backward", True),
        ("appBar: AppBar(title: Text('T'))", "pushReplacement", "title", False),
    ],
)
def test_an_implied_button_is_given_only_where_code_shows_it(
    read, arguments, opener, first, is_known
):
    opens = f"void go() {{ Navigator.{opener}(c, MaterialPageRoute(builder: (_) => Page())); }}"
    [found] = read(page(arguments), opens)
    assert (found.structure[0], found.navigation_known) == (first, is_known)


@pytest.mark.parametrize(
    ("title", "table"),
    [
        ("Text('cart.title'.tr())", '{"cart": {"title": "Basket"}}'),
        ("Text('cart.title').tr()", '{"cart": {"title": "Basket"}}'),
        ("Text(context.t.cart.title)", '{"cart": {"title": "Basket"}, "title": "Shop"}'),
        ("Text(tr(LocaleKeys.cart_title))", '{"cart": {"title": "Basket"}}'),
        ("Text(Strings.cart)", "class Strings { static const cart = 'Bas' \"ket\"; }"),
        (
            "Text(S.of(context).k0)",
            "".join(f"String get k{n} => '{'Other' if n else 'Basket'}';\n" for n in range(10)),
        ),
    ],
)
def test_titles_are_looked_up(read, title, table):
    assert read(page(f"appBar: AppBar(title: {title})"), table)[0].title == "Basket"


@pytest.mark.parametrize("title", ["item.title", "'cart.missing'.tr()", "l10n.greeting(name)"])
def test_a_title_known_only_at_run_time_is_empty(read, title):
    table = json.dumps({"title": "Shop", "greeting": "Hello, {name}"})
    assert typed(read(page(f"appBar: AppBar(title: Text({title}))"), table)[0]) == ["title"]


def test_a_list_that_is_built_up_is_read_in_one_state(read):
    before = """final actions = <Widget>[];
        if (liked) actions.add(Icon(Icons.favorite));
        if (!liked) actions.add(Icon(Icons.star));
        if (kIsWeb) actions.add(Icon(Icons.refresh));
        actions.add(TextButton(onPressed: save, child: Text('Save')));"""
    [found] = read(page("appBar: AppBar(actions: actions)", before))
    assert typed(found) == ["favorite", "button=Save"]


@pytest.mark.parametrize(
    ("snippet", "variant"),
    [
        ("SliverAppBar.medium(titleSpacing: 0, title: Text('T'))", "medium"),
        ("SliverAppBar(flexibleSpace: FlexibleSpaceBar(title: Text('T')))", "small"),
        ("CupertinoNavigationBar(middle: Text('T'))", "centered"),
        ("CupertinoSliverNavigationBar(largeTitle: Text('T'))", "large"),
    ],
)
def test_every_kind_of_bar_is_read_also_as_a_snippet(read, snippet, variant):
    [found] = read(snippet)
    assert (typed(found), found.style.variant) == (["title=T"], variant)


def test_methods_with_no_return_type_are_followed(read):
    methods = "_bar() => AppBar(actions: _tools()); _tools() { return [Icon(Icons.share)]; }"
    assert typed(read(f"class Page extends StatelessWidget {{ {methods} }}")[0]) == ["share"]


def test_an_apps_own_icons_are_known_by_what_they_stand_for_or_by_name(read):
    icons = (
        "class AppIcons { static const basket = Icons.delete; static const search = IconData(1); }"
    )
    bar = "AppBar(actions: [Icon(AppIcons.basket), Icon(AppIcons.search)])"
    assert typed(read(page(f"appBar: {bar}"), icons)[0]) == ["delete", "search"]


def test_a_comment_silences_a_rule(read):
    silenced = PAGE.replace("appBar:", "// barsmith:ignore missing-label\n appBar:")
    assert read(silenced)[0].silenced == {"missing-label"}
