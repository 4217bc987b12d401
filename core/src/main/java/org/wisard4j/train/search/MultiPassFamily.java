package org.wisard4j.train.search;

import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.train.option.MethodSpec;
import org.wisard4j.train.option.Options;

/**
 * A kind of model that the search for the best one tries against the one-pass model.
 *
 * @param kind its name as a method
 * @param suits whether it is tried unasked, given the one-pass pipeline and the options
 * @param trials makes trials within the state's budget, and enters each there
 */
record MultiPassFamily(
        MethodSpec.Kind kind, BiPredicate<Pipeline, Options> suits, BiConsumer<SearchState, Pipeline> trials) {}
