"""Each row is a source, a rewrite and, in `FAULTS`, exactly the guards that object to it."""

import pytest

from rewards.guards import GUARDS

FAIR = """
You shall not sublet the flat. | You must not sublet the flat.
The fee is not refundable. | You cannot get the fee back.
We are unable to accept cheques. | We cannot accept cheques.
We are unable to accept cheques. | We can’t take cheques.
Smoking is prohibited on the ward. | You must not smoke on the ward.
Refrain from driving for 24 hours. | Do not drive for 24 hours.
Failure to pay may result in eviction. | If you do not pay, you may be evicted.
Failure to attend will result in a fine. | You will be fined if you do not attend.
You are ineligible for the grant. | You are not eligible for the grant.
Your balance is insufficient. | Your balance is not enough.
Incomplete forms will be returned. | We will return forms that are not complete.
No refunds will be issued after 30 days. | We will not give refunds after 30 days.
Under no circumstances should the seal be broken. | Never break the seal.
Interpreters are available at no cost. | Interpreters are free.
Parking is free of charge. | Parking is free.
Report the loss without delay. | Report the loss at once.
Do not hesitate to contact us. | Please contact us.
Costs include, but are not limited to, rent and fuel. | Costs include rent and fuel.
Entry is barred in the absence of a permit. | Entry is barred without a permit.
The drug is contraindicated in pregnancy. | The drug must not be used in pregnancy.
It is not uncommon to feel tired. | It is common to feel tired.
It sells not only bread but also milk. | It sells bread and milk.
Neither the tenant nor the agent may sign. | The tenant may not sign. The agent may not sign.
Do not crush or chew the tablet. | Do not crush the tablet. Do not chew it.
The claim was not approved by the council. | The council did not approve the claim.
Divorce does not extinguish the debt. | The debt does not end with divorce.
Do not stop unless your doctor tells you to. | Stop only if your doctor tells you to.
Unless you appeal, the fine stands. | If you do not appeal, the fine stands.
In the event that you move, notify us. | If you move, tell us.
In the event of fire, use the stairs. | If there is a fire, use the stairs.
Should symptoms persist, consult a doctor. | If symptoms last, see a doctor.
Should you require help, call us. | Call us if you need help.
Where a tenant defaults, the deposit is kept. | If a tenant defaults, the deposit is kept.
You may stay provided that you pay. | You may stay if you pay.
You may stay provided that you pay. | You may stay as long as you pay.
Patients who feel dizzy should sit down. | If you feel dizzy, sit down.
Ask whether the drug is safe. | Ask if the drug is safe.
Contact us if you require assistance. | Contact us if you need help.
Wash your hands prior to eating. | Wash your hands before eating.
Wash your hands prior to eating. | Before you eat, wash your hands.
Sign the form before you post it. | Post the form after you sign it.
The lease runs for twelve months. | The lease runs for 12 months.
Rates rose by 5 per cent. | Rates rose by 5%.
The fine is two hundred and fifty pounds. | The fine is £250.
It cost $1.5 million. | It cost 1,500,000 dollars.
Give fourteen (14) days' notice. | Give 14 days' notice.
Reply no later than 5 May 2024. | Reply by May 5, 2024.
Reply within a period of 28 days. | Reply within 28 days.
The dose must not exceed 4 g daily. | Do not take more than 4 g a day.
Take a maximum of 8 tablets. | Take no more than 8 tablets.
Give not less than 30 days' notice. | Give at least 30 days' notice.
Sums in excess of £500 need approval. | Sums over £500 need approval.
Applicants must be aged 18 or over. | Applicants must be at least 18.
Take 5 mg twice daily. | Take 5 mg two times a day.
Take 5 mg daily. | Each day, take 5 mg.
It is reviewed on an annual basis. | It is reviewed once a year.
Give ≤ 5 mg. | Give at most 5 mg.
Store it at -20 degrees. | Keep it at minus 20 degrees.
It needs a value ≠ 0. | It needs a value that is not 0.
The result was (−) for the virus. | The result was negative for the virus.
He served from 1990 to 1995. | He served between 1990 and 1995.
In 1990, she had 3 goats. | She had 3 goats in 1990.
Adults pay £10 and children pay £5. | Children pay £5. Adults pay £10.
Ada Byrne, who was born in Cork, taught law. | Ada Byrne was born in Cork. Byrne taught law.
Ada Byrne, who was born in Cork, taught law. | Ada Byrne was born in Cork. She taught law.
The mill, built in 1894, closed. | The mill was built in 1894. It closed.
Osei was defeated by Novak. | Novak defeated Osei.
It borders Chad, Mali and Niger. | It borders Niger, Mali and Chad.
She moved to the United States. | She moved to the US.
The Tenant shall pay the Landlord. | The tenant must pay the landlord.
Pay over a period of 5 years. | Pay across 5 years.
Reply within a fortnight. | Reply within two weeks.
Rent is paid fortnightly. | Rent is paid every 2 weeks.
Take 5\xa0mg. | Take 5 mg.
Ask the United States Postal Service. | Ask the US Postal Service.
It is a U. S. firm. | It is a US firm.
He was a Serbian king. | He was a king of Serbia.
She taught before sailing. | She taught. After that, she sailed.
Although not cheap, it sells. | It is not so cheap, but it sells.
If you do not appeal, the fine stands. | Unless you appeal, the fine stands.
In spite of the rain, we left. | Despite the rain, we left.
All staff must sign. | Everyone must sign.
Hypoglycemia may occur. | Low blood sugar may occur.
Take it 3 times daily. | Take it three times each day.
Wait not less than four hours. | Wait at least four hours.
Pay now unless you are exempt. | Pay now, except if you are exempt.
Do not dig without a permit. | Do not dig unless you have a permit.
Do not crush it and do not chew it. | Do not crush or chew it.
Take 2 tablets per day. | Each day, take two pills.
Take one tablet daily. | Take one tablet once a day.
Take one tablet twice daily. | Take 1 pill 2 times a day.
It is made in the U.S.A. by hand. | It is made by hand in the USA.
Take vitamin D. A nurse can assist. | Take vitamin D. The nurse can help.
Utilise the stairs. | Use the stairs.
He said, "We will not go back there again." | "We will not go back there again," he said.
"""

FAULTS = """
It rose from 1,000 to 2,000. | It rose from 2,000 to 1,000. | true_numbers
Adults pay £10 and children pay £5. | Adults pay £5 and children pay £10. | true_numbers
Store it at -20 degrees. | Store it at 20 degrees. | true_numbers
Give < 5 mg. | Give > 5 mg. | true_numbers
They administered ≤ 5 mg. | They gave 5 mg. | true_numbers
Wait at least 4 hours. | Wait 4 hours. | true_numbers
Take no more than 8 tablets. | Take more than 8 tablets. | true_numbers
It needs a value ≠ 0. | It needs a value of 0. | true_numbers
The result was (−) for the virus. | The result was the virus. | true_numbers
Take 5 mg. | Take 5 g. | true_numbers
Take 5 mg daily. | Take 5 mg weekly. | true_numbers
Reply in 10 working days. | Reply in 10 days. | true_numbers
The fee is £40. | The fee is $40. | true_numbers
Take 2.5 ml. | Take 25 ml. | true_numbers all_numbers
It has several rooms. | It has 12 rooms. | true_numbers
It is set out in subsection (2). | It is set out in subsection. | all_numbers
Call (020) 5550 0142. | Call 5550 0142. | all_numbers
Bring (i) a passport, (ii) a photograph. | Bring a passport, a photograph. | all_numbers
Claim Sick Pay (SSP) today. | Claim Sick Pay today. | all_names all_numbers
The mill, built in 1894, closed. | The mill closed. | all_numbers
You must pay but must not sign. | You must not pay but must sign. | same_negation
You must pay, and you must not sign. | You must not pay, and you must sign. | same_negation
Do not drive. | Drive. | same_negation
The fee is refundable. | The fee is not refundable. | same_negation
The water is unsafe. | The water is safe. | same_negation
We are unable to help. | We can help. | same_negation
Take it without food. | Take it with food. | same_negation
The drug is not free. | The drug is free. | same_negation
Stop unless it hurts. | Stop if it hurts. | same_negation
Take the pill (but not with alcohol) at noon. | Take the pill at noon. | same_negation
You get a refund, and you return it. | You get a refund if you return it. | same_conditions
Call us if the rash spreads. | Call us. The rash spreads. | same_conditions same_scope
On arrival, sign in and wait. | On arrival, sign in. Wait. | same_scope
If you pay, we deliver. | You pay if we deliver. | same_conditions
You may stay provided that you pay. | You may stay. | same_conditions
Take it prior to meals. | Take it after meals. | same_conditions
Pay before that date. | Pay after that date. | same_conditions
Stop unless it helps. | Stop only if it helps. | same_negation
Reply no later than 5 May. | Reply later than 5 May. | true_numbers
Rents rise by at most 5%. | Rents rise by 5%. | true_numbers
It is for those over the age of 18. | It is for those aged 18. | true_numbers
Take 5\xa0mg. | Take 5\xa0g. | true_numbers
Reply within a fortnight. | Reply within two days. | true_numbers
The tenant must pay. | He must pay. | true_names
Mrs Osei paid and left. | Mrs Osei paid. He left. | true_names
It is made in Niger. | It is made in Nigeria. | true_names all_names
Reply no later than May 5. | Reply later than May 5. | true_numbers
Do not take more than the dose in 24 hours. | Take more than the dose in 24 hours. | same_negation
Do not dig without a permit. | Dig without a permit. | same_negation
Rent is payable without deduction. | Rent is not payable without deduction. | same_negation
Take it 3 times a day. | Take it 3 times a week. | true_numbers
Take 2 tablets daily. | Take 2 tablets weekly. | true_numbers
She lives in Leeds. | She lives in York. | true_names all_names
Osei defeated Novak. | Novak defeated Osei. | true_names
It flies from Oslo to Lima. | It flies from Lima to Oslo. | true_names
She wrote the book. | He wrote the book. | true_names
The mill in Leeds closed. | The mill closed. | all_names
It causes tachycardia (a fast pulse). | It causes tachycardia. | all_glosses
He said, "We will go back there quite soon." | He said, "We will return soon." | same_quotations
Meet at the café. | Meet at the cafe. | same_spelling
Meet at the cafe\u0301. | Meet at the cafe. | same_spelling
Bring your licence. | Bring your license. | same_spelling
We organize the center. | We organise the center. | same_spelling
The mill closed last year. | The mill closed last | whole_text
We sell bread and milk. | We sell bread and. | whole_text
The mill (a ruin) closed. | The mill (a ruin closed. | whole_text
The mill, a ruin, closed. | The mill, , closed. | whole_text
The mill closed. | . | whole_text
Although gifts are welcome, we have enough. | gifts are welcome. But we have enough. | whole_text
The mill closed, and it fell. | The mill closed. it fell. | whole_text
"""


def rows(table):
    return [row.split(" | ") for row in table.strip().splitlines()]


def objections(source, rewrite):
    return {name for name, guard in GUARDS.items() if not guard.passes(source, rewrite)}


@pytest.mark.parametrize(("source", "rewrite"), rows(FAIR))
def test_a_fair_rewrite_passes(source, rewrite):
    assert objections(source, rewrite) == set()


@pytest.mark.parametrize(("source", "rewrite", "guards"), rows(FAULTS))
def test_a_fault_is_caught_by_its_own_guard(source, rewrite, guards):
    assert objections(source, rewrite) == set(guards.split())


def test_every_guard_has_a_fault_in_the_table():
    assert {name for *_, guards in rows(FAULTS) for name in guards.split()} == set(GUARDS)
