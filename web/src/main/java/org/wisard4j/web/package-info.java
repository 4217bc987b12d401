/** What the playground and the report share: their bundled files, and pictures of a model. */
package org.wisard4j.web;
