/** The client's connection, without I/O and without a replica. */
@org.jspecify.annotations.NullMarked
package io.throng.client.internal.link;
