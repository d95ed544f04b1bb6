# Loads a Ruby entry once and calls it many times. `run/driven.py` describes the protocol.
#
# It requires no library, since an entry could then use that library without paying for it. It calls
# Kernel's functions by their full names, since an entry may define a `raise` or a `format`.

module GolfDriver
  REQUESTS = IO.for_fd(198, "rb")
  REPLIES = IO.for_fd(199, "wb").tap { |io| io.sync = true }
  DUPLICATE = 0 # F_DUPFD
  INPUT, OUTPUT, ERRORS = [STDIN, STDOUT, STDERR].map { |io| File.for_fd(io.fcntl(DUPLICATE, 190), "r+b") }
  MAX_DEPTH = 100
  TOKEN = /"(?:[^"\\]++|\\.)*+"|[\[\]{}]|[^,:"\[\]{}]+/
  ESCAPE = /\\u(d[89ab]..)\\u(d[c-f]..)|\\u(....)|\\(.)/
  ESCAPED = { "b" => "\b", "f" => "\f", "n" => "\n", "r" => "\r", "t" => "\t" }.freeze
  WORDS = { "true" => true, "false" => false, "null" => nil }.freeze
  FLOATS = { "inf" => Float::INFINITY, "-inf" => -Float::INFINITY, "nan" => Float::NAN }.freeze

  class Huge < Exception; end

  class << self
    def read_text
      REQUESTS.read((REQUESTS.read(10) || Kernel.exit!(0)).to_i)
    end

    # What was written to a standard stream, in hexadecimal.
    def drain(stream, file)
      stream.flush unless stream.closed?
      return "" if (size = file.size).zero?

      file.pread(size, 0).unpack1("H*").tap { file.truncate(0) }
    end

    def reply(status, value, seconds = 0.0)
      @serial = (@serial || 0) + 1
      printed, errors = drain(STDOUT, OUTPUT), drain(STDERR, ERRORS)
      REPLIES.write(%([#{@serial},"#{status}",#{value},"#{printed}",#{seconds},"#{errors}"]\n))
    end

    # Arguments

    def parse(text)
      open = [[]]
      text.scan(TOKEN) do |token|
        case token
        when "[", "{" then open << []
        when "]" then open[-2] << open.pop
        when "}" then open[-2] << untag(*open.pop)
        else open.last << scalar(token)
        end
      end
      open[0][0]
    end

    def scalar(token)
      return unescape(token[1..-2]).force_encoding("UTF-8") if token.start_with?('"')

      WORDS.fetch(token) { token.match?(/[.e]/) ? token.to_f : token.to_i }
    end

    def unescape(text)
      text.gsub(ESCAPE) do
        next ESCAPED.fetch($4, $4).b if $4

        code = $3 ? $3.hex : 0x10000 + (($1.hex & 1023) << 10) + ($2.hex & 1023)
        # Python's stand-in for a byte that is not UTF-8.
        code.between?(0xDC80, 0xDCFF) ? [code].pack("C") : [code].pack("U").b
      end
    end

    def untag(tag, content)
      case tag
      when "int" then content.hex
      when "float" then FLOATS[content]
      when "bytes" then [content].pack("H*")
      when "complex" then Complex.rect(*content)
      when "dict" then content.to_h
      when "set", "frozenset" then content.to_set
      else content
      end
    end

    # Answers

    def spend(size)
      Kernel.raise Huge if (@room -= size) < 0
    end

    def quoted(text)
      text = text.encode("UTF-8") unless text.encoding == Encoding::BINARY || !text.valid_encoding?
      is_plain = text.encoding != Encoding::BINARY && !text.b.match?(/[^ !#-\[\]-~]/n)
      is_plain ? %("#{text}") : %({"str2":"#{text.unpack1('H*')}"})
    end

    def list(items)
      "[#{items.join(',')}]"
    end

    # `as_key` gives a form that Python can hash. `take` cuts an endless enumerator short.
    def encode(value, depth, as_key, take = nil)
      spend(1)
      Kernel.raise Huge if (depth += 1) > MAX_DEPTH + 1
      case value
      when Integer
        return value.to_s if value.bit_length < 63

        spend(value.bit_length >> 3)
        %({"int":"#{value.to_s(16)}"})
      when nil then "null"
      when true, false then value.to_s
      when Float then value.finite? ? value.to_s : %({"float":"#{value}"})
      when String, Symbol
        spend(value.size)
        quoted(Symbol === value ? value.to_s : String.new(value))
      when Array
        items = list(value.map { |item| encode(item, depth, as_key) })
        as_key ? %({"tuple":#{items}}) : items
      when Rational
        parts = [value.numerator, value.denominator].map { |part| encode(part, depth, false) }
        value.denominator == 1 ? parts[0] : %({"fraction":#{list(parts)}})
      when Complex then %({"complex":#{encode(value.rect.map(&:to_f), depth, false)}})
      when Hash then encode_hash(value, depth, as_key)
      when Range, Enumerator then encode_stream(value, depth, as_key, take)
      when Proc, Method then opaque("function")
      when Set
        items = value.map { |item| encode(item, depth, true) }
        %({"#{items.uniq != items ? 'tuple' : as_key ? 'frozenset' : 'set'}":#{list(items)}})
      else opaque(Kernel.instance_method(:class).bind_call(value).to_s)
      end
    end

    def opaque(name)
      %({"opaque":[#{quoted("<#{name}>")},true]})
    end

    def encode_hash(hash, depth, as_key)
      return opaque("Hash") if as_key

      keys = hash.keys.map { |key| encode(key, depth, true) }
      pairs = keys.zip(hash.values).map { |key, item| "[#{key},#{encode(item, depth, false)}]" }
      # :a and "a" are two keys here, and must not become one.
      %({"#{keys.uniq == keys ? 'dict' : 'tuple'}":#{list(pairs)}})
    end

    def encode_stream(stream, depth, as_key, take)
      items = []
      stream.each_entry do |item|
        spend(10)
        break if (items << encode(item, depth, as_key)).size == take
      end
      %({"stream":#{list(items)}})
    end

    def reply_failure(error)
      return reply("huge", "null") if Huge === error
      return reply("memory", "null") if NoMemoryError === error

      text = error.message.dup.force_encoding("UTF-8").scrub
      frames = (error.backtrace || []).lazy.select { |line| line.start_with?("#{@file}:") }.first(5)
      is_syntax = SyntaxError === error && text.start_with?("#{@file}:")
      line = (is_syntax ? text : frames.first.to_s)[/:(\d+)/, 1]
      cause = (is_syntax && text[/^ +\| +\^~* (.+)/, 1]) || text[/.*/]
      message, status = "#{error.class}: #{cause[0, 1000]}", 1
      message, status = "exited instead of answering", error.status & 255 if SystemExit === error
      traceback = [is_syntax ? text[0, 2000] : message, *frames.map { |frame| "\tfrom #{frame}" }]
      reply("error", list([quoted(message), quoted(traceback.join("\n")), status, line || "null", "null"]))
    end

    # The entry

    def own_methods
      names = Object.private_instance_methods(false) + Object.public_instance_methods(false)
      methods = names.map { |name| Object.instance_method(name).bind(TOPLEVEL_BINDING.receiver) }
      methods.select { |each| [@file, "(eval"].any? { |file| each.source_location&.first&.start_with?(file) } }
    end

    # Run the source. Gives its last value, and its functions as a name, a value and their brackets.
    def run
      scope, globals, constants = TOPLEVEL_BINDING.dup, Kernel.global_variables, Object.constants
      final = scope.eval(@source, @file, 1)
      @globals ||= Kernel.global_variables - globals
      @constants = (Object.constants - constants).select do |name|
        Object.const_source_location(name)&.first == @file
      end
      held = [*scope.local_variables, *@globals, *@constants].map do |name|
        [name.to_s, scope.eval(name.to_s), "[]"]
      end
      named = held.select { |_, value| function?(value) }
      [final, named + own_methods.map { |each| [each.name.to_s, each, "()"] }]
    end

    def function?(value)
      Proc === value || Method === value
    end

    # What could be the entry's function, likeliest first.
    def candidates(wanted)
      final, named = run
      return named.select { |name, _| name == wanted }.first(1) if wanted

      last = named.select { |name, value| value.equal?(final) || (Symbol === final && name == final.to_s) }
      return [["", final, "[]"]] if function?(final) && last.empty?

      latest = named.max_by(1) do |name, _|
        word = Regexp.escape(name)
        @source.scrub.rindex(/(?<!\w)#{word}\s*=(?!=)|def\s+#{word}(?!\w)/) || -1
      end
      (named.select { |name, _| name == "f" } + last.last(1) + latest).uniq(&:first)
    end

    # Its name, the fewest and the most arguments that it takes, and the brackets of a call.
    def described(name, function, brackets)
      kinds = function.parameters.map(&:first)
      is_strict = Method === function || function.lambda?
      most = is_strict && !kinds.include?(:rest) ? kinds.count(:req) + kinds.count(:opt) : "null"
      list([quoted(name), kinds.count(:req), most, quoted(brackets)])
    end

    def feed(data)
      INPUT.truncate(0)
      INPUT.pwrite(data, 0)
      STDIN.rewind
      ARGF.__send__(:initialize, *ARGF.argv) # or `$<` would stay at its end
    end

    def call(function, args, cuts, changed)
      feed(args.shift) if @fed
      value = function
      [0, *cuts, args.size].each_cons(2) do |start, stop|
        unless function?(value)
          Kernel.raise ArgumentError, "it takes only #{start} of the #{args.size} arguments"
        end
        value = value.call(*args[start...stop])
      end
      changed ? args[changed] : value
    end

    # The block gives a status and an encoded value.
    def answer
      start = Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID)
      status, value = yield
      reply(status, value, Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID) - start)
    rescue Exception => error
      reply_failure(error)
    end

    # Load afresh, or an entry that remembers answers would only look them up.
    def stopwatch(name, inputs, cuts)
      @globals.each { |global| TOPLEVEL_BINDING.eval("#{global} = nil") }
      @constants.each { |constant| Object.send(:remove_const, constant) }
      function = candidates(name.empty? ? nil : name)[0][1]
      start = Process.clock_gettime(Process::CLOCK_MONOTONIC)
      inputs.each do |args|
        value = call(function, args, cuts, nil)
        value.to_a if Enumerator === value
      end
      seconds = Process.clock_gettime(Process::CLOCK_MONOTONIC) - start
      drain(STDOUT, OUTPUT)
      drain(STDERR, ERRORS)
      seconds
    end

    def serve
      reply("ok", "null")
      _, @file, wanted, most = parse(read_text)
      @source, found = File.binread(@file).force_encoding("UTF-8"), []
      $0 = @file
      answer { ["ok", list((found = candidates(wanted)).map { |each| described(*each) })] }
      while true
        verb, name, cuts, changed, @fed, number = parse(read_text)
        text, function = read_text, found.assoc(name)&.at(1)
        next answer { ["ok", number.times.sum(0.0) { stopwatch(name, parse(text), cuts) }] } if verb == "time"

        parse(text).each do |args|
          answer do
            value, @room = call(function, args, cuts, changed), 2 * most
            [value ? "truthy" : "falsy", encode(value, 0, false, number)]
          end
        end
      end
    end
  end
end

GolfDriver.serve
