# Runs before each Ruby program. RubyGems takes most of Ruby's start, so it is loaded only once a
# program needs it. Some of the standard library is in gems: prime, matrix and bigdecimal.

$stdout.sync = true if ENV.delete("GOLF_UNBUFFERED")

# These come with RubyGems, so a program need not require them.
{ Gem: "rubygems", RbConfig: "rbconfig", Monitor: "monitor" }.each do |name, file|
  Object.autoload(name, file) unless Object.const_defined?(name)
end

module Kernel
  plain = instance_method(:require)
  missing = ENV.delete("GOLF_MISSING").to_s.split # what a site lacks

  private(define_method(:require) do |name|
    raise LoadError, "cannot load such file -- #{name}" if missing.include?(name.to_s[/\w+/])

    begin
      next plain.bind(self).call(name)
    rescue LoadError
      raise unless Object.autoload?(:Gem)
    end
    Object.const_get(:Gem) # which replaces this method with one that also looks in gems
    Kernel.instance_method(:require).bind(self).call(name)
  end)
end
