"""What the engine's int8 costs the policy, net and all, on ASSET validation.

python benchmarks/int8.py
"""

from scores import compared, print_table

SENTENCES = 400
SYSTEMS = ("policy",)


def main() -> None:
    rows = {}
    for name, precision in {"fp32": "fp32", "int8": "auto"}.items():
        arguments = ("--test-set=asset-valid", f"--limit={SENTENCES}")
        found = compared(*SYSTEMS, *arguments, f"--set=precision={precision}")["asset-valid"]
        rows |= {f"`{system}`, {name}": found[system] for system in SYSTEMS}
    print_table({"": rows}, ("sari", "fkgl", "copy_rate", "seconds"), {n: n for n in sorted(rows)})


if __name__ == "__main__":
    main()
