% Writes values.csv and by-octave.fis with GNU Octave's fuzzy-logic-toolkit. In this folder: octave-cli evaluate.m
%
% The files named fitted-*.fis are as `effort fit --fis` wrote them, for synthetic projects. The bisector is left out,
% since the toolkit returns a point's index for it and not the point.
pkg load fuzzy-logic-toolkit

writefis(readfis('mamdani.fis'), 'by-octave.fis');

% A file, and one line of its [System] to change.
cases = {
  'mamdani.fis', '', '';
  'mamdani.fis', 'AndMethod', 'prod';
  'mamdani.fis', 'OrMethod', 'algebraic_sum';
  'mamdani.fis', 'ImpMethod', 'prod';
  'mamdani.fis', 'AggMethod', 'sum';
  'mamdani.fis', 'AggMethod', 'algebraic_sum';
  'mamdani.fis', 'DefuzzMethod', 'mom';
  'mamdani.fis', 'DefuzzMethod', 'som';
  'mamdani.fis', 'DefuzzMethod', 'lom';
  'sugeno.fis', '', '';
  'sugeno.fis', 'AndMethod', 'min';
  'sugeno.fis', 'DefuzzMethod', 'wtsum';
  'by-octave.fis', '', '';
  'fitted-grid.fis', '', '';
  'fitted-fcm.fis', '', '';
  'fitted-mamdani.fis', '', '';
};

out = fopen('values.csv', 'w');
fprintf(out, 'file,key,value,inputs,output\n');
for i = 1:rows(cases)
  [file, key, value] = cases{i, :};
  fis = readfis(file);
  if !isempty(key)
    fis.([lower(key(1)) key(2:end)]) = value;
  end
  ranges = vertcat(fis.input.range)';
  for point = 1:8
    % Multiples of irrational numbers spread evenly over the ranges.
    shares = mod(point * sqrt(primes(30)(1:columns(ranges))), 1);
    x = round(1000 * (ranges(1, :) + (0.01 + 0.98 * shares) .* diff(ranges))) / 1000;
    fprintf(out, '%s,%s,%s,%s,%.15g\n', file, key, value, strtrim(sprintf('%.10g ', x)), evalfis(x, fis));
  end
end
fclose(out);
