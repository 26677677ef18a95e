"""Using the page as a person does, with a mouse."""

DESKTOP, PHONE = {"width": 1440, "height": 900}, {"width": 390, "height": 844}


def open_page(browser, size, faults, **options):
    """`faults` collects the page's errors, and anything that it fetches from elsewhere."""
    context = browser.new_context(viewport=size, reduced_motion="reduce", **options)
    context.add_init_script("try { localStorage['sfsim pace'] = '\"instant\"' } catch {}")
    context.set_default_timeout(240_000)  # a first move may have to wait for the compiler
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
    context.on("request", lambda r: "//127.0.0.1:" in r.url or faults.append(r.url))
    return context.new_page()


def press(page, label):
    page.get_by_role("button", name=label, exact=True).first.click()


def click_on(page, selector):
    """With the mouse itself, since the board works out what is nearest to it."""
    x, y = page.evaluate(
        """(selector) => {
            const element = document.querySelector(selector);
            element.scrollIntoView({ block: "nearest" });
            const { left, right, top, bottom } = element.getBoundingClientRect();
            return [(left + right) / 2, (top + bottom) / 2];
        }""",
        selector,
    )
    page.mouse.click(x, y)


def click_lane(page, lane):
    click_on(page, f'[data-lane="{lane}"] .space')


def click_place(page, place):
    click_on(page, f'[data-place="{place}"] .stop')


def moving(page, act):
    """Do what makes a move, and wait until the table shows the answer."""
    before = page.locator(".table").get_attribute("data-revision")
    act()
    page.wait_for_selector(f'.table:not([data-revision="{before}"])', state="attached")


def play_by_clicks(page, game, action, wait=True):
    """Make exactly this move of the `Game`, which must be in the same state as the page."""
    selector = f'[data-key="{_last_control(action)}"]'
    if action.kind == "keep_tickets":
        for ticket in set(game.observe(game.seat).offered) - set(action.kept):
            click_on(page, f'.choice [data-ticket="{ticket}"]')
    elif action.kind == "claim":
        click_lane(page, action.lane)
    elif action.location:
        click_place(page, game.edition.location_names.index(action.location))
    if action.wilds is not None:
        _choose_payment(page, action)
    if action.souvenir:
        page.get_by_role("group", name="Souvenir").get_by_text(action.souvenir).click()
    if wait:
        moving(page, lambda: click_on(page, selector))
    else:
        click_on(page, selector)


def _last_control(action):
    keys = {"draw_deck": "deck", "draw_tickets": "tickets", "decline_tunnel": "Give up"}
    return f"row {action.slot}" if action.kind == "draw_row" else keys.get(action.kind, "confirm")


def _choose_payment(page, action):
    if page.locator('[data-key="More…"]').count():
        press(page, "More…")
    ending = f"{action.wilds} wild" if action.wilds else action.colour
    has_colour = (
        f'[aria-label*="{action.colour}"]' if action.colour else ':not([aria-label*=" and "])'
    )
    click_on(page, f'.payment[aria-label$="{ending}"]{has_colour}')
