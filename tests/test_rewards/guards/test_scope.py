"""The texts are model-written."""

import pytest

from rewards.guards.scope import same_scope

OPENERS = """
If you are pregnant | Unless told otherwise | Should you feel faint | Where a child is involved
When the light is red | Once the wound has healed | Until further notice | Before surgery
After each meal | In the event that you move | Provided that it is safe | Except on Sundays
Subject to approval | Upon arrival | For patients who smoke | In an emergency | Within 10 days
Had you known | Were it to fail | Absent consent | Failing that | Weather permitting | Otherwise
Each time you log in | The moment it is heard | Two hours before surgery | Every morning | Tomorrow
Left untreated | Given a fever | The day you move in
To reset it | In Scotland | Whether or not it hurts
However, if it leaks | Although it is rare, in a flood | (a) On request | Only at night | Outdoors
If Dr. Osei is away | If it is hot, wet or windy | Assuming consent | No later than noon | If so
Provided the fee is paid | Given that it is late | Insofar as it is safe | So long as it is dry
Regardless of whether it is paid | No matter what is said | However much it costs | Lest it is lost
Depending on the dose | Regardless of age | Even if it is dry | At the first sign of a rash
"""
HALVES = [
    ("close the valve, and inform the owner", "close the valve. Tell the owner"),
    ("the owner may enter and the tenant pays", "the owner may enter. The tenant pays"),
    ("staff lock up; visitors wait outside", "staff lock up. Visitors wait outside"),
]

LOST = """
When it turns red stop the pump and call us. | When it turns red stop the pump. Call us.
Left unpaid, written notice must be sent and we act. | Left unpaid, written notice must be sent. We act.
Otherwise we pay and you leave. | Otherwise we pay. You leave.
Come Monday, we pay and you leave. | Come Monday, we pay. You leave.
Two hours before surgery stop it and rest. | Two hours before surgery stop it. Rest.
Stop the drug and call us if it hurts. | Stop the drug. Call us if it hurts.
Stop the drug, and call us if it hurts. | If it hurts, stop the drug. Call us.
Stop the drug and call us if it hurts. | Stop the drug. Then call us if it hurts.
Stop the drug if it hurts, and call us. | Stop the drug if it hurts. Call us.
Rest, drink water, and call us if it hurts. | Rest. Drink water, and call us if it hurts.
We will pay, and the fee is waived, provided you ask. | We will pay. The fee is waived, provided you ask.
Avoid driving and stay indoors until it wears off. | Avoid driving. Stay indoors until it wears off.
Call us if you are hot and you feel faint. | Call us if you are hot. You feel faint.
Stop when the light is red. | Stop. The light is red.
When the light is red, stop. | The light is red. Stop.
If it leaks, close it and call us. | Close it. Call us if it leaks.
You agree that, on default, we may enter, and you pay. | You agree that, on default, we may enter. You pay.
We may, on notice, enter and take the goods. | We may, on notice, enter. We may take the goods.
Tenants, when leaving, must lock up and sign out. | Tenants, when leaving, must lock up. They must sign out.
Staff who are ill must leave, and a form must be sent. | Staff who are ill must leave. A form must be sent.
Before surgery, stop it, and resume it after surgery. | Before surgery, stop it. Resume it after surgery.
Within a day, sign it and post it. | Within a day, sign it. Then post it.
If it leaks, close it, dry it and call us. | If it leaks, close it. If it leaks, dry it. Call us.
If it leaks, close it, and if possible call us. | If it leaks, close it. If possible, call us.
If it leaks, come at 9 a.m., and bring it. | If it leaks, come at 9 a.m. Bring it.
It is new. If it leaks, close it and call us. | It is new. If it leaks, close it. Call us.
Until 1990, the mill ran and the trains stopped here. | Until 1990, the mill ran. The trains stopped here.
If it rained, we stayed in and we read. | If it rained, we stayed in. We read.
In older patients, it rose and the pulse fell. | In older patients, it rose. The pulse fell.
On arrival, goods sold are checked and items broken are sent back. | On arrival, goods sold are checked. Items broken are sent back.
"""  # noqa: E501

KEPT = """
The fee is £5, and refunds are made within 10 days. | The fee is £5. Refunds are made within 10 days.
Remove the cap, shake the bottle, and press. | Remove the cap. Shake the bottle, and press.
Take it after meals, and drink water. | Take it after meals. Drink water.
However, the fee is low, and you may pay later. | However, the fee is low. You may pay later.
For example, bees sting and ants bite. | For example, bees sting. Ants bite.
Although it is old, it works, and it is cheap. | Although it is old, it works. It is cheap.
While it is old, it works. | It is old. But it works.
In 1921, the firm bought a mill and made cloth. | In 1921, the firm bought a mill. It made cloth.
After the war ended, he came home, where he farmed. | After the war ended, he came home. There he farmed.
Founded in 1900, the firm makes cloth and sells it. | Founded in 1900, the firm makes cloth. It sells it.
Ada Byrne, a lawyer, lives in Cork and teaches. | Ada Byrne, a lawyer, lives in Cork. She teaches.
Fever, rash and nausea are common, and they pass. | Fever, rash and nausea are common. They pass.
She lives in Cork, where she teaches. | She lives in Cork. There she teaches.
If it leaks, close it and call us. | If it leaks, close it. If it leaks, call us.
Upon arrival, sign in and wait. | When you come, sign in. When you come, wait.
If it leaks, close it and call us. | If it leaks, close it. In that case, also call us.
If it leaks, close it and call us. | If it leaks, close it. Then call us.
Within a day, sign it and post it. | Within a day, sign it. Post it within that time too.
Close it and call us if it leaks. | Close it if it leaks. Call us if it leaks.
If it leaks, close it; otherwise, leave it. | If it leaks, close it. Otherwise, leave it.
For adults, give two, but for children, give one. | For adults, give two. For children, give one.
The pump is new, and if it leaks, call us. | The pump is new. If it leaks, call us.
The pump is new, but call us if it leaks. | The pump is new. But call us if it leaks.
You may park here except on Sundays. | You may park here. But not on Sundays.
Staff who are ill must leave and must call. | Staff who are ill must leave. They must call.
If it leaks, close it. Inform the owner. | If it leaks, close it. Tell the owner.
If it leaks, close it. It is new and it is safe. | If it leaks, close it. It is new. It is safe.
"""  # noqa: E501


def rows(table):
    return [row.split(" | ") for row in table.strip().splitlines()]


@pytest.mark.parametrize("opener", [opener for row in rows(OPENERS) for opener in row])
def test_any_opening_phrase_has_to_stand_before_both_halves(opener):
    for whole, halves in HALVES:
        assert not same_scope(f"{opener}, {whole}.", f"{opener}, {halves}.")


@pytest.mark.parametrize(("source", "rewrite"), rows(LOST))
def test_a_split_that_frees_a_clause_fails(source, rewrite):
    assert not same_scope(source, rewrite)


@pytest.mark.parametrize(("source", "rewrite"), rows(KEPT))
def test_a_sound_split_passes(source, rewrite):
    assert same_scope(source, rewrite)
