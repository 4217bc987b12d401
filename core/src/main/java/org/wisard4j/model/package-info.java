/**
 * What a model is, and what it answers. A {@link org.wisard4j.model.Classifier} answers with labels and a
 * {@link org.wisard4j.model.Regressor} with numbers. An {@link org.wisard4j.model.OnlineModel} goes on learning from
 * rows and their {@link org.wisard4j.model.Targets}. Whether a model can update, untrain, merge or be frozen is a
 * {@link org.wisard4j.model.Capability}, which it can be asked for.
 */
package org.wisard4j.model;
