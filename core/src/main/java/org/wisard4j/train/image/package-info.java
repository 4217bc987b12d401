/**
 * The search for error-driven votes on images, a multi-pass family. Short trials of small models choose the windows and
 * how images are shifted and warped; one large model then gets most of the budget.
 */
package org.wisard4j.train.image;
