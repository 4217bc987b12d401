/**
 * The options of training, each declared once in {@link org.wisard4j.train.option.Option}. {@link
 * org.wisard4j.train.option.Options} holds those that a user gave. A {@link org.wisard4j.train.option.MethodSpec}
 * spells out the settings of a multi-pass model, so that a search's winner can be built again.
 */
package org.wisard4j.train.option;
