/**
 * Columns, encoder and model as one. A {@link org.wisard4j.pipeline.Pipeline} answers for raw rows and is what a model
 * file holds. A {@link org.wisard4j.pipeline.LivePipeline} learns while it answers, and keeps every change on disk.
 */
package org.wisard4j.pipeline;
