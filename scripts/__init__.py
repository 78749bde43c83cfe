"""Data builders and benchmarks. Run each as `python -m scripts.NAME`."""
