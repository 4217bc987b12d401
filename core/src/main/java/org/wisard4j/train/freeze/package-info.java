/** Freezes the default model for tables: on which rows its votes are picked, and on which others they are judged. */
package org.wisard4j.train.freeze;
