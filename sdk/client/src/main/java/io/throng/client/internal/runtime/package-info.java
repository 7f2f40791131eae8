/** Joins the link and the world to a transport and a clock. */
@org.jspecify.annotations.NullMarked
package io.throng.client.internal.runtime;
