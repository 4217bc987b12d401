/**
 * Models that learn from their errors over many passes, and answer by look-ups alone. They are often more accurate than
 * one-pass models, but cannot update, untrain or merge. The search for the best model makes them.
 */
package org.wisard4j.multipass;
