/** A small HTTP server on the JDK's own, with the checks of host, origin, token and size that every route gets. */
package org.wisard4j.web.http;
