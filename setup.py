"""Finds the packages. pyproject.toml cannot both discover them and rename data/."""

from setuptools import find_packages, setup

CODE = ["compare", "encoders", "puzzles", "solvers"]

setup(
    packages=[*find_packages(include=[f"{name}*" for name in CODE]), "compare_data"],
    package_dir={**{name: name for name in CODE}, "compare_data": "data"},
    package_data={
        "": ["py.typed", "templates/*", "static/**/*", "drivers/*", "*.toml"],
        "compare_data": ["**/*"],
    },
    exclude_package_data={"": ["*.pyc"]},
)
