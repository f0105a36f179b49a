"""What the engine's int8 costs the policy, net and all, on ASSET validation.

python benchmarks/int8.py
"""

from scores import compared, print_table

SENTENCES = 400


def main() -> None:
    rows = {}
    for name, precision in {"fp32": "fp32", "int8": "auto"}.items():
        arguments = (
            "--test-set=asset-valid",
            f"--limit={SENTENCES}",
            f"--set=precision={precision}",
        )
        rows[name] = compared("policy", *arguments)["asset-valid"]["policy"]
    names = {name: f"`policy`, {name}" for name in rows}
    print_table({"": rows}, ("sari", "fkgl", "copy_rate", "seconds"), names)


if __name__ == "__main__":
    main()
