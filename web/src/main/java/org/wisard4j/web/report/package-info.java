/** A model's report, as one HTML file that needs nothing else. All text goes through {@code Html}, which escapes it. */
package org.wisard4j.web.report;
