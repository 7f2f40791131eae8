/**
 * Code that depends on the JVM's internals: opening the JDK package that Agrona needs, and prefetching the objects of
 * many connections at once.
 */
@org.jspecify.annotations.NullMarked
package io.throng.link.internal.jvm;
