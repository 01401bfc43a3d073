"""Times partscore beside its peers. Run it with `./dev bench`."""
