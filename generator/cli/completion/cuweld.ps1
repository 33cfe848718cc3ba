Register-ArgumentCompleter -Native -CommandName cuweld, cuweld.exe -ScriptBlock {
    param($begun, $command, $cursor)
    $before = @($command.CommandElements | Select-Object -Skip 1 |
            Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { $_.Extent.Text })
    # Windows PowerShell would drop an empty argument, so a space stands for a word not yet begun.
    $last = if ($begun) { $begun } else { ' ' }
    cuweld completion powershell '--' @before $last 2> $null |
        ForEach-Object { [System.Management.Automation.CompletionResult]::new($_) }
}
