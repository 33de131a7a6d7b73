"""Find facts and the cast in prose, as proposals for the canon.

With a model, start at `extractor.Extractor`. For each passage, `fact_request` asks the model, `proposals` checks its
reply against the text, and `cast_corrections` applies what it says about names that rules had guessed.

Without a model, `cast.find_cast` finds the people of a whole imported book, and `scene_cast` those of one scene.
"""
