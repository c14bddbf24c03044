"""Corpora, training, evaluation and experiments.

What a window or a script calls. Those marked * take a `worker.Progress` and belong in a job.

    corpora       bundled_corpora
    corpus_files  load_corpus*, read_corpus*, SUFFIXES
    recipe        Recipe: the method, the bundled corpora's names and the user's examples
    training      train*, retrain* (with old against new), learn* (from corrections)
    model_store   ModelStore: named models and the current one; each is a `model.Model`
    model_file    open_model*, save_model, SUFFIX
    corrections   examples_from, CorrectionStore, reparse*
    review        style_clusters, review_order
    evaluation    evaluate*
    experiments   Plan, run_experiment*, Results; `published` has the 2004 plan and figures
    tables        Table, shown, save_csv

`labelling.lab` has `Method`, `BEST_OF_2004`, and the tables of what a method is made of.
"""
