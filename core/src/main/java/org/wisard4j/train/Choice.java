package org.wisard4j.train;

import org.wisard4j.encode.Encoder;
import org.wisard4j.model.Model;

/**
 * What a search for settings decided.
 *
 * @param model a model that has learned nothing
 * @param summary the settings in a line, for the user
 */
record Choice(Encoder encoder, Model model, String summary) {}
